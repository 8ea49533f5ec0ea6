// What every scheme with state must do outside its signer. The generic suites need key pairs.
#pragma once

#include <sstream>

#include "kat/memory_store.h"
#include "test/support/small_stack.h"
#include "test/support/support.h"

namespace pqcpp::test {

/// A new key, and its signature at one index.
struct SignedOnce {
  SignedOnce(const PQC::Scheme& ofScheme, std::string_view parameters, std::uint64_t index = 0)
      : scheme(ofScheme), key(rng, scheme, parameters) {
    key.store->state.next = index;
    signature = copyOf(key.sign(message));
  }

  [[nodiscard]] bool accepts(const Buffer& other) const {
    return scheme.Verify(other, message, publicKey);
  }

  SeededRng rng;
  PQC::Scheme scheme;
  kat::ThrowawayKey key;
  Buffer publicKey = copyOf(key.signer.GetPublicKey().ToBytes());
  Buffer message = countingBytes(300);
  Buffer signature;
  PQC::Verifier verifier{PQC::VerifyingKey::FromBytes(scheme, publicKey)};
};

inline std::string nameOfParameters(const PQC::Scheme& scheme, std::string_view text) {
  return kat::ThrowawayKey(PQC::SystemRNG(), scheme, text).signer.Parameters();
}

inline testing::AssertionResult refusesParameters(const PQC::Scheme& scheme, std::string_view text,
                                                  const std::string& cause) {
  return throwsWith<InvalidArgument>([&] { nameOfParameters(scheme, text); }, {cause});
}

inline testing::AssertionResult refusesKey(const PQC::Scheme& scheme, const Buffer& key,
                                           const std::string& cause) {
  const auto asObject = [&] { static_cast<void>(PQC::VerifyingKey::FromBytes(scheme, key)); };
  const auto asBytes = [&] { static_cast<void>(scheme.Verify({}, {}, key)); };
  const testing::AssertionResult first = throwsWith<InvalidMaterial>(asObject, {cause});
  return first ? throwsWith<InvalidMaterial>(asBytes, {cause}) : first;
}

inline void expectNoOrdinaryPrivateKey(const PQC::Scheme& scheme) {
  Buffer pk(scheme.PublicKeyLength());
  Buffer sk(scheme.PrivateKeyLength());
  Buffer out(scheme.SignatureLength());
  const std::vector<std::function<void()>> uses{
      [&] { const PQC::Signer signer(PQC::SystemRNG(), scheme); },
      [&] { static_cast<void>(PQC::SigningKey::FromBytes(scheme, sk)); },
      [&] { static_cast<void>(PQC::SigningKey::FromSeed(scheme, {})); },
      [&] { scheme.Keypair(pk, sk); },
      [&] { scheme.Signature(out, {}, {}); },
      [&] { scheme.Sign({}, {}, sk); }};
  for (const auto& use : uses) EXPECT_TRUE(throwsWith<InvalidArgument>(use, {"StatefulSigner"}));
}

/// Every byte is in a field of four or more, except in an XMSS^MT index, which has its own test.
inline void expectEveryFieldCounts(const SignedOnce& made) {
  ASSERT_TRUE(made.accepts(made.signature));
  const std::size_t step = 23 * stride(made.scheme) / 29;
  for (std::size_t at = 0; at < made.signature.size(); at += at < 16 ? 1 : step) {
    Buffer changed = made.signature;
    changed[at] ^= 1;
    EXPECT_FALSE(made.accepts(changed)) << at;
    EXPECT_FALSE(made.accepts(copyOf({changed.data(), at}))) << at;
  }
  EXPECT_FALSE(made.accepts(copyOf({made.signature.data(), made.signature.size() - 1})));
  EXPECT_FALSE(made.accepts(concat({made.signature, Buffer{0}})));
  for (std::size_t at = made.publicKey.size() - 40; at < made.publicKey.size(); ++at) {
    Buffer other = made.publicKey;
    other[at] ^= 1;
    EXPECT_FALSE(made.scheme.Verify(made.signature, made.message, other)) << at;
  }
}

inline void expectStreamsAndOpens(const SignedOnce& made) {
  std::istringstream stream(std::string(made.message.begin(), made.message.end()));
  bool isValid = false;
  runOnSmallStack([&] { isValid = made.verifier.VerifyStream(stream, made.signature); });
  EXPECT_TRUE(isValid);

  Buffer opened(made.message.size());
  const Buffer whole = concat({made.signature, made.message});
  EXPECT_EQ(made.scheme.Open(opened, whole, made.publicKey), opened.size());
  EXPECT_EQ(opened, made.message);
  EXPECT_FALSE(made.scheme.Open(opened, {whole.data(), made.signature.size() - 1}, made.publicKey));
  EXPECT_THROW(static_cast<void>(made.scheme.Open(opened, whole, {})), InvalidMaterial);
}

inline void expectFiltersWork(const SignedOnce& made) {
  using Filter = CryptoPP::SignatureVerificationFilter;
  EXPECT_EQ(made.verifier.SignatureLength(), made.signature.size());
  const auto passes = [&](const Buffer& input, CryptoPP::word32 order) {
    Filter filter(made.verifier, nullptr, order);
    filter.PutMessageEnd(input.data(), input.size());
    return filter.GetLastResult();
  };
  for (const Buffer& message : {made.message, countingBytes(299)}) {
    const bool isOwn = message == made.message;
    EXPECT_EQ(passes(concat({made.signature, message}), Filter::SIGNATURE_AT_BEGIN), isOwn);
    EXPECT_EQ(passes(concat({message, made.signature}), Filter::SIGNATURE_AT_END), isOwn);
  }
}

/// The message's hash has begun with the first signature, and the verdict is on the second.
inline bool acceptsInPlaceOf(const SignedOnce& made, const Buffer& first, const Buffer& second) {
  const std::unique_ptr<CryptoPP::PK_MessageAccumulator> accumulator(
      made.verifier.NewVerificationAccumulator());
  made.verifier.InputSignature(*accumulator, first.data(), first.size());
  accumulator->Update(made.message.data(), made.message.size());
  made.verifier.InputSignature(*accumulator, second.data(), second.size());
  return made.verifier.VerifyAndRestart(*accumulator);
}

/// `randomizer` is the place of a byte of C or r.
inline void expectNoSwapOfSignatures(const SignedOnce& made, std::size_t randomizer) {
  Buffer changed = made.signature;
  changed[randomizer] ^= 1;
  EXPECT_TRUE(acceptsInPlaceOf(made, made.signature, made.signature));
  EXPECT_FALSE(acceptsInPlaceOf(made, made.signature, changed));
  EXPECT_FALSE(acceptsInPlaceOf(made, made.signature, concat({made.signature, Buffer{0}})));
  EXPECT_FALSE(acceptsInPlaceOf(made, made.signature, Buffer{0}));
  EXPECT_FALSE(acceptsInPlaceOf(made, Buffer{0}, made.signature));
}

inline Buffer publicKeyInfo(const char* oid, const Buffer& field) {
  return der(0x30, {der(0x30, {der(0x06, {fromHex(oid)})}), der(0x03, {Buffer{0}, field})});
}

/// RFC 9802's form is written, and RFC 8708's is read too.
template <class Typed>
void expectKeyFiles(const SignedOnce& made, const char* oid) {
  const Buffer bare = publicKeyInfo(oid, made.publicKey);
  for (const Buffer& file : {bare, publicKeyInfo(oid, der(0x04, {made.publicKey}))}) {
    typename Typed::Verifier typed;
    load(typed.AccessKey(), file);
    EXPECT_TRUE(typed.Verify(made.message, made.signature));
    EXPECT_EQ(saved(typed.GetKey()), bare);
    EXPECT_EQ(std::get<PQC::VerifyingKey>(PQC::LoadKey(file)), typed.GetKey());
  }
  EXPECT_TRUE(Typed::Verify(made.signature, made.message, made.publicKey));
  EXPECT_EQ(Typed::MAX_PUBLICKEYBYTES, made.scheme.PublicKeyLength());
  EXPECT_EQ(Typed::MAX_SIGNATUREBYTES, made.scheme.SignatureLength());
  const Buffer privateKey = copyOf(made.key.store->state.privateKey);
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { static_cast<void>(PQC::LoadKey(privateKey)); },
                                          {"StatefulSigner"}));
}

}  // namespace pqcpp::test
