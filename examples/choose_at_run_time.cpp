// Picks a KEM by name, stores its private key in a file, and loads it without naming the scheme.
//
//     choose_at_run_time [SCHEME]
#include <cryptopp/files.h>
#include <pqcpp/pqcpp.h>

#include <iostream>
#include <sstream>

int main(int argc, char** argv) {
  namespace PQC = CryptoPP::PQC;
  try {
    const PQC::Scheme scheme =
        argc > 1 ? PQC::Scheme::Find(argv[1]) : PQC::Scheme::Find("ML-KEM", 5);
    const PQC::DecapsulationKey key(PQC::SystemRNG(), scheme);
    const PQC::Encapsulation sent =
        PQC::Encapsulator(PQC::EncapsulationKey(key)).Encapsulate(PQC::SystemRNG());

    std::stringstream file;  // FileSink and FileSource also take a path.
    key.Save(CryptoPP::FileSink(file).Ref());
    const PQC::Decapsulator receiver(CryptoPP::FileSource(file, true).Ref());

    std::cout << "Loaded a key of " << receiver.AlgorithmName() << ", level " << scheme.Level()
              << '\n';
    return receiver.Decapsulate(sent.ciphertext) == sent.sharedSecret ? 0 : 1;
  } catch (const CryptoPP::Exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
