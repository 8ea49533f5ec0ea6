#include "tools/age_files.h"

#include <cstddef>

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;
namespace Age = PQC::Age;
using CryptoPP::SecByteBlock;

class OutputSink final : public CryptoPP::Bufferless<CryptoPP::Sink> {
 public:
  explicit OutputSink(Output& output) : output_(&output) {}

  std::size_t Put2(const CryptoPP::byte* bytes, std::size_t length, int /*messageEnd*/,
                   bool /*blocking*/) override {
    output_->write({bytes, length});
    return 0;
  }

 private:
  Output* output_;
};

}  // namespace

void pump(Input& input, CryptoPP::Filter& filter, Output& output) {
  filter.Attach(new OutputSink(output));
  for (auto bytes = input.next(); bytes.size() != 0; bytes = input.next())
    filter.Put(bytes.data(), bytes.size());
  filter.MessageEnd();
  output.commit();
}

void writeProtected(Output& output, PQC::ByteView identities, const SecByteBlock& passphrase) {
  Age::EncryptionFilter(PQC::SystemRNG(), Age::Passphrase(passphrase), new OutputSink(output),
                        Age::Format::Armored)
      .PutMessageEnd(identities.data(), identities.size());
}

SecByteBlock openProtected(const SecByteBlock& file, const Age::Keyring& keys) {
  SecByteBlock plaintext(file.size());  // It is shorter than its file.
  CryptoPP::ArraySink sink(plaintext.data(), plaintext.size());
  Age::DecryptionFilter(keys, new CryptoPP::Redirector(sink))
      .PutMessageEnd(file.data(), file.size());
  plaintext.resize(static_cast<std::size_t>(sink.TotalPutLength()));
  return plaintext;
}

}  // namespace pqcpp::tools
