// Holding a typed class to its registry entry, and both to the specification's table.
#pragma once

#include <string>

#include "test/support/support.h"

namespace pqcpp::test {

inline const std::string kProjectArc =
    "1.2.840.113556.1.8000.2554.64920.1304.18366.17767.40931.3579150.3475338";

struct Facts {
  std::string name;
  int level;
  PQC::SchemeStatus status;
  std::string oid;
  std::size_t publicKey, privateKey, output;
};

template <class Typed>
void expectCommonFacts(const Facts& facts) {
  const PQC::Scheme scheme = PQC::Scheme::Find(facts.name, PQC::BrokenSchemes::Allow);
  std::string oid;
  const CryptoPP::OID arcs = scheme.AlgorithmID();
  for (const auto arc : arcs.GetValues())
    oid.append(oid.empty() ? "" : ".").append(std::to_string(arc));
  EXPECT_EQ(Typed::StaticAlgorithmName(), facts.name);
  EXPECT_EQ(Typed::GetScheme(), scheme);
  EXPECT_EQ(std::tuple(scheme.Level(), scheme.Status(), oid),
            std::tuple(facts.level, facts.status, facts.oid));
  EXPECT_EQ(std::tuple(scheme.PublicKeyLength(), scheme.PrivateKeyLength()),
            std::tuple(facts.publicKey, facts.privateKey));
  EXPECT_EQ(std::tuple(Typed::PUBLICKEYBYTES, Typed::SECRETKEYBYTES, Typed::SEEDBYTES),
            std::tuple(facts.publicKey, facts.privateKey, scheme.SeedLength()));
}

template <class Typed>
void expectKem(const Facts& facts) {
  expectCommonFacts<Typed>(facts);
  EXPECT_EQ(Typed::CIPHERTEXTBYTES, facts.output);
  Buffer ciphertext(Typed::CIPHERTEXTBYTES);
  Buffer secret(Typed::SHAREDSECRETBYTES);
  const typename Typed::PrivateKey key(PQC::SystemRNG());
  Typed::KemEnc(ciphertext, secret, typename Typed::PublicKey(key).ToBytes());
  EXPECT_EQ(copyOf(typename Typed::Decapsulator(key).Decapsulate(ciphertext)), secret);
}

template <class Typed>
void expectSignatureScheme(const Facts& facts) {
  expectCommonFacts<Typed>(facts);
  EXPECT_EQ(Typed::SIGNATUREBYTES, facts.output);
  const std::string_view message = "typed";
  Buffer signature(Typed::SIGNATUREBYTES);
  const typename Typed::Signer signer(PQC::SystemRNG());
  signature.resize(Typed::Signature(signature, message, signer.GetKey().ToBytes()));
  EXPECT_TRUE(typename Typed::Verifier(signer).Verify(message, signature));
}

}  // namespace pqcpp::test
