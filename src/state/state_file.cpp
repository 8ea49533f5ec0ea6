#include "state/state_file.h"

#include <cryptopp/asn.h>
#include <cryptopp/misc.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "common/base/text.h"
#include "encoding/error.h"
#include "encoding/pem.h"
#include "encoding/text.h"
#include "keyfile/recognition.h"
#include "state/record.h"

namespace pqcpp::state {
namespace {

using CryptoPP::PQC::SigningState;
using keyfile::kStatefulKeyLabel;

const pem::Block& onlyBlock(const pem::Text& text) {
  const auto isState = [](const pem::Block& block) { return block.label == kStatefulKeyLabel; };
  const auto count = std::ranges::count_if(text.blocks(), isState);
  if (count == 0) encoding::fail("it has no PEM block labelled " + std::string(kStatefulKeyLabel));
  if (count > 1) encoding::fail("it holds several stateful keys, and each needs a file of its own");
  return *std::ranges::find_if(text.blocks(), isState);
}

SigningState decodeFields(der::Reader fields) {
  const auto copy = [&](const char* what) {
    const Bytes field = fields.read(der::kOctetString, what);
    return SecByteBlock(field.data(), field.size());
  };
  SigningState state;
  state.publicKey = copy("the public key");
  state.parameters = asText(fields.read(der::kOctetString, "the parameters"));
  state.privateKey = copy("the private key");
  state.trees = copy("the trees");
  const Range range = readRange(fields);
  fields.requireEnd("the range of indices");
  state.next = range.next;
  state.end = range.end;
  return state;
}

template <class Read>
auto readingAState(const Read& read) {
  try {
    return read();
  } catch (const encoding::Error& error) {
    throw CryptoPP::BERDecodeErr(std::string("cannot read the stateful key: ") + error.what());
  }
}

}  // namespace

SecByteBlock withState(Bytes file, const SigningState& state) {
  const SecByteBlock utf8 = encoding::readText(file);
  const std::string_view text = asText(bytesOf(utf8));
  const std::string label = std::string(kStatefulKeyLabel) + "-----";
  const std::string endLine = "-----END " + label;
  const std::size_t start = text.find("-----BEGIN " + label);
  const Bytes after = bytesOf(utf8).subspan(text.find(endLine, start) + endLine.size());

  const SecByteBlock line = state.Encode();
  const Bytes block = bytesOf(line).first(line.size() - 1);  // `after` has the old line's end.
  SecByteBlock result(start + block.size() + after.size());
  append(append(append(bytesOf(result), bytesOf(utf8).first(start)), block), after);
  return result;
}

}  // namespace pqcpp::state

namespace CryptoPP::PQC {

using namespace pqcpp;  // NOLINT(google-build-using-namespace)

bool SigningState::IsEncrypted() const {
  return state::readingAState([&] {
    return keyfile::identify(bytesOf(privateKey), keyfile::Half::kPrivate) ==
           keyfile::Structure::kEncryptedPrivateKey;
  });
}

SecByteBlock SigningState::Encode() const {
  SecByteBlock fields;
  for (const Bytes field :
       {bytesOf(publicKey), asBytes(parameters), bytesOf(privateKey), bytesOf(trees)})
    fields += der::element(der::kOctetString, {field});
  fields += state::encodeRange({next, end});
  std::string text =
      pem::encode(keyfile::kStatefulKeyLabel, bytesOf(state::sealRecord(bytesOf(fields))));
  SecByteBlock bytes(ByteView(text).data(), text.size());
  SecureWipeArray(text.data(), text.size());
  return bytes;
}

SigningState SigningState::Decode(ByteView text) {
  return state::readingAState([&] {
    if (text.size() == 0) encoding::fail("it is empty");
    const SecByteBlock record = pem::decode(state::onlyBlock(pem::Text(text)));
    return state::decodeFields(state::openRecord(bytesOf(record)));
  });
}

}  // namespace CryptoPP::PQC
