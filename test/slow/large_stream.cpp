// Signs and verifies 5 GiB through Crypto++'s filters, and fails if the process ever holds 16 MiB.
#include <cryptopp/filters.h>

#include <cstdint>
#include <iostream>
#include <vector>

#include "pqcpp/mldsa.h"
#include "test/support/peak_memory.h"

namespace {

using CryptoPP::SignatureVerificationFilter;

void putMessage(CryptoPP::BufferedTransformation& filter, std::uint8_t lastByte) {
  constexpr std::uint64_t kLength = std::uint64_t{5} << 30;
  std::vector<std::uint8_t> chunk(std::size_t{1} << 16);
  for (std::uint64_t done = chunk.size(); done <= kLength; done += chunk.size()) {
    if (done == kLength) chunk.back() = lastByte;
    filter.Put(chunk.data(), chunk.size());
  }
}

}  // namespace

int main() {
  namespace PQC = CryptoPP::PQC;
  const PQC::MLDSA65::Signer signer(PQC::SystemRNG());
  const PQC::MLDSA65::Verifier verifier(signer);
  std::vector<std::uint8_t> signature;
  CryptoPP::SignerFilter signing(PQC::SystemRNG(), signer, new CryptoPP::VectorSink(signature));
  putMessage(signing, 1);
  signing.MessageEnd();

  SignatureVerificationFilter genuine(verifier, nullptr,
                                      SignatureVerificationFilter::SIGNATURE_AT_END);
  putMessage(genuine, 1);
  genuine.PutMessageEnd(signature.data(), signature.size());

  SignatureVerificationFilter altered(verifier, nullptr,
                                      SignatureVerificationFilter::SIGNATURE_AT_BEGIN);
  altered.Put(signature.data(), signature.size());
  putMessage(altered, 2);
  altered.MessageEnd();

  const std::size_t peak = pqcpp::test::peakKibibytes();
  std::cout << "genuine: " << genuine.GetLastResult()
            << ", last byte altered: " << altered.GetLastResult() << ", peak memory: " << peak
            << " KiB\n";
  return genuine.GetLastResult() && !altered.GetLastResult() && peak < std::size_t{16} * 1024 ? 0
                                                                                              : 1;
}
