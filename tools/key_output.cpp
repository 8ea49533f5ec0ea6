#include "tools/key_output.h"

#include <cryptopp/misc.h>
#include <cryptopp/queue.h>

#include <stdexcept>
#include <string>

#include "tools/raw_keys.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;

void writeAll(Output& output, CryptoPP::ByteQueue& queue) {
  CryptoPP::SecByteBlock bytes(static_cast<std::size_t>(queue.MaxRetrievable()));
  queue.Get(bytes.data(), bytes.size());
  output.write(bytes);
}

}  // namespace

void refuseBinaryOnTerminal(KeyEncoding encoding, const Output& output) {
  if (encoding == KeyEncoding::kDer) output.refuseTerminal("-o FILE, or leave out --der");
  if (encoding == KeyEncoding::kRaw) output.refuseTerminal("-o FILE, or leave out --raw");
}

void writePublicKey(Output& output, const PQC::PublicKeyBase& key, KeyEncoding encoding) {
  if (encoding == KeyEncoding::kText) return output.write(key.ToPEM());
  if (encoding == KeyEncoding::kRaw) return output.write(key.ToBytes());
  CryptoPP::ByteQueue der;
  key.Save(der);
  writeAll(output, der);
}

void writePrivateKey(Output& output, const PQC::PrivateKeyBase& key, const KeyFormat& format,
                     const std::optional<CryptoPP::SecByteBlock>& password) {
  if (format.encoding == KeyEncoding::kRaw) {
    if (password)
      throw std::runtime_error("a raw key cannot have a password; --no-password leaves it out");
    return output.write(encodeRawKey(key, format.form));
  }
  PQC::SaveOptions options;
  if (format.form) options = options.Form(*format.form);
  if (password) options = options.Password(*password);
  if (format.encoding == KeyEncoding::kDer) {
    CryptoPP::ByteQueue der;
    key.Save(der, options);
    return writeAll(output, der);
  }
  std::string text = key.ToPEM(options);
  output.write(text);
  CryptoPP::SecureWipeArray(text.data(), text.size());
}

}  // namespace pqcpp::tools
