// The calls of NIST's C API, on plain arrays, with every length checked.
#include <pqcpp/kyber.h>

#include <array>
#include <iostream>

int main() {
  using CryptoPP::byte;
  using Kem = CryptoPP::PQC::Kyber768;
  std::array<byte, Kem::PUBLICKEYBYTES> pk{};
  std::array<byte, Kem::SECRETKEYBYTES> sk{};
  std::array<byte, Kem::CIPHERTEXTBYTES> ct{};
  std::array<byte, Kem::SHAREDSECRETBYTES> sent{};
  std::array<byte, Kem::SHAREDSECRETBYTES> received{};

  Kem::KemKeypair(pk, sk);
  Kem::KemEnc(ct, sent, pk);
  Kem::KemDec(received, ct, sk);
  if (sent != received) return 1;

  try {
    Kem::KemDec(received, {ct.data(), ct.size() - 1}, sk);
    return 1;
  } catch (const CryptoPP::InvalidArgument& error) {
    std::cout << "A short ciphertext is refused: " << error.what() << '\n';
    return 0;
  }
}
