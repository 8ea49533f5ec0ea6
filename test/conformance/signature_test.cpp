// What every signature scheme must do, on every back end.
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <sstream>

#include "test/support/child.h"
#include "test/support/small_stack.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

class Signature : public SchemeTest {
 protected:
  const Signed good{scheme, rng};
  const PQC::Signer signer{PQC::SigningKey::FromBytes(scheme, good.sk)};
  const PQC::Verifier verifier{PQC::VerifyingKey::FromBytes(scheme, good.pk)};
};
PQCPP_TEST_SCHEMES(Signature, PQC::SchemeKind::Signature);

std::istringstream streamOf(const Buffer& bytes) {
  return std::istringstream({bytes.begin(), bytes.end()});
}

TEST_P(Signature, ObjectsGiveTheBytesOfTheByteCalls) {
  SeededRng same;
  const PQC::SigningKey key(same, scheme);
  EXPECT_EQ(copyOf(key.ToBytes()), good.sk);
  EXPECT_EQ(copyOf(PQC::VerifyingKey(key).ToBytes()), good.pk);
  EXPECT_EQ(copyOf(PQC::Signer(key).Sign(same, good.message)), good.signature);
  EXPECT_TRUE(PQC::Verifier(key).Verify(good.message, good.signature));
  EXPECT_TRUE(verifier.Verify(good.message, good.signature));
  EXPECT_TRUE(scheme.Verify(good.signature, good.message, good.pk));
  EXPECT_EQ(signer.AlgorithmName(), scheme.Name());
  EXPECT_EQ(verifier.AlgorithmProvider(), scheme.Backend());
}

TEST_P(Signature, AnotherMessageOrKeyFails) {
  EXPECT_FALSE(verifier.Verify(concat({good.message, Buffer{0}}), good.signature));
  EXPECT_FALSE(verifier.Verify({}, good.signature));
  EXPECT_FALSE(scheme.Verify(good.signature, good.message, Signed(scheme, rng).pk));
}

TEST_P(Signature, AContextIsKeptApartFromTheMessage) {
  if (!scheme.Has(PQC::SchemeFeature::Context)) GTEST_SKIP() << "the scheme has no context";
  const auto options = PQC::SignatureOptions().Context("ab");
  const Buffer signature = copyOf(PQC::Signer(signer.GetKey(), options).Sign(rng, Buffer{'c'}));
  EXPECT_TRUE(scheme.Verify(signature, Buffer{'c'}, good.pk, options));
  EXPECT_FALSE(scheme.Verify(signature, Buffer{'b', 'c'}, good.pk, options.Context("a")));
  EXPECT_FALSE(scheme.Verify(signature, Buffer{2, 'a', 'b', 'c'}, good.pk));
}

TEST_P(Signature, APreHashIsRefusedUnlessTheSchemeHasIt) {
  const auto options = PQC::SignatureOptions().PreHash(PQC::PreHashFunction::SHA512);
  if (scheme.Has(PQC::SchemeFeature::PreHash)) {
    EXPECT_FALSE(scheme.Verify(good.signature, good.message, good.pk, options));
    return;
  }
  Buffer room(scheme.SignatureLength());
  for (const auto& call : std::initializer_list<std::function<void()>>{
           [&] { static_cast<void>(PQC::Signer(signer.GetKey(), options)); },
           [&] { static_cast<void>(PQC::Verifier(verifier.GetKey(), options)); },
           [&] { scheme.Signature(room, good.message, good.sk, options); },
           [&] { static_cast<void>(scheme.Verify(room, good.message, good.pk, options)); }}) {
    EXPECT_TRUE(throwsWith<InvalidArgument>(call, {scheme.Name(), "no pre-hash"}));
  }
}

TEST_P(Signature, EmptyAndNullMessagesWork) {
  Buffer signature(signer.MaxSignatureLength());
  signature.resize(signer.SignMessage(rng, nullptr, 0, signature.data()));
  EXPECT_TRUE(verifier.VerifyMessage(nullptr, 0, signature.data(), signature.size()));
  EXPECT_TRUE(scheme.Verify(signature, {nullptr, 0}, good.pk));
  EXPECT_FALSE(verifier.Verify(Buffer{0}, signature));
  auto empty = streamOf({});
  EXPECT_TRUE(verifier.VerifyStream(empty, signature));
}

TEST_P(Signature, ASignatureOfAnotherLengthIsFalse) {
  const Buffer longer = concat({good.signature, Buffer(4096)});
  for (const std::size_t length : {std::size_t{0}, std::size_t{1}, good.signature.size() - 1,
                                   good.signature.size() + 1, longer.size()}) {
    const Buffer wrong = copyOf({longer.data(), length});
    EXPECT_FALSE(verifier.Verify(good.message, wrong)) << length;
    EXPECT_FALSE(scheme.Verify(wrong, good.message, good.pk)) << length;
  }
}

TEST_P(Signature, EveryCorruptedByteFails) {
  for (std::size_t i = 0; i < good.signature.size(); i += stride(scheme)) {
    Buffer forged = good.signature;
    forged[i] ^= static_cast<std::uint8_t>(1U << rng.below(8));
    ASSERT_FALSE(verifier.Verify(good.message, forged)) << "byte " << i;
    ASSERT_FALSE(i % 64 == 0 && scheme.Verify(forged, good.message, good.pk)) << "byte " << i;
  }
}

TEST_P(Signature, WrongBuffersAreNamedAndNothingIsWritten) {
  const auto refuses = [&](const std::string& role, std::size_t right,
                           const std::function<void(Buffer&)>& call) {
    for (const std::size_t length : {std::size_t{0}, right - 1, right + 1}) {
      Buffer wrong(length, 7);
      EXPECT_TRUE(throwsWith<InvalidArgument>(
          [&] { call(wrong); },
          {scheme.Name(), role, std::to_string(right), std::to_string(length)}));
      EXPECT_EQ(wrong, Buffer(length, 7));
    }
  };
  Signed s = good;
  Buffer room(scheme.SignatureLength(), 7);
  refuses("public key", s.pk.size(), [&](Buffer& pk) { scheme.Keypair(pk, s.sk); });
  refuses("private key", s.sk.size(), [&](Buffer& sk) { scheme.Keypair(s.pk, sk); });
  refuses("signature", room.size(),
          [&](Buffer& signature) { scheme.Signature(signature, s.message, s.sk); });
  refuses("private key", s.sk.size(), [&](Buffer& sk) { scheme.Signature(room, s.message, sk); });
  refuses("public key", s.pk.size(),
          [&](Buffer& pk) { static_cast<void>(scheme.Verify(s.signature, s.message, pk)); });
  refuses("public key", s.pk.size(),
          [&](Buffer& pk) { static_cast<void>(scheme.Open(room, s.signature, pk)); });
  EXPECT_TRUE(
      throwsWith<InvalidArgument>([&] { scheme.Signature(room, room, s.sk); }, {"overlaps"}));
  Buffer attached(room.size() + 1);
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { scheme.Sign(attached, {attached.data(), 1}, s.sk); }, {"overlaps"}));
  EXPECT_TRUE(throwsWith<InvalidArgument>([&] { static_cast<void>(scheme.Open(room, room, s.pk)); },
                                          {"overlaps"}));
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { static_cast<void>(scheme.SignedMessageLength(SIZE_MAX)); }, {"too long"}));
  EXPECT_TRUE(throwsWith<InvalidArgument>([&] { scheme.KemKeypair(s.pk, s.sk); },
                                          {scheme.Name(), "needs a KEM"}));
  EXPECT_TRUE(s == good);
  EXPECT_EQ(room, Buffer(room.size(), 7));
}

TEST_P(Signature, AttachedMessagesOpenOnlyIfGenuine) {
  for (const Buffer& message : {good.message, Buffer()}) {
    Buffer attached(scheme.SignedMessageLength(message.size()) + 5);
    attached.resize(scheme.Sign(attached, message, good.sk, rng));
    Buffer opened(attached.size(), 7);
    const Buffer untouched = opened;
    for (const std::size_t i : {std::size_t{0}, attached.size() / 2, attached.size() - 1}) {
      Buffer forged = attached;
      forged[i] ^= 1;
      EXPECT_FALSE(scheme.Open(opened, forged, good.pk));
      EXPECT_FALSE(scheme.Open(opened, {attached.data(), i}, good.pk));
    }
    EXPECT_EQ(opened, untouched);
    ASSERT_EQ(scheme.Open(opened, attached, good.pk), message.size());
    EXPECT_EQ(copyOf({opened.data(), message.size()}), message);
    if (message.empty()) continue;
    EXPECT_TRUE(throwsWith<InvalidArgument>(
        [&] { static_cast<void>(scheme.Open({opened.data(), 39}, attached, good.pk)); },
        {"at least 40", "39"}));
  }
  Buffer small(scheme.SignedMessageLength(40) - 1);
  EXPECT_TRUE(throwsWith<InvalidArgument>([&] { scheme.Sign(small, good.message, good.sk); },
                                          {scheme.Name(), "at least"}));
}

TEST_P(Signature, StreamsGiveTheSameSignature) {
  const Buffer message = rng.bytes(50'000);
  SeededRng first;
  SeededRng second;
  auto stream = streamOf(message);
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  const Buffer signature = copyOf(signer.SignStream(first, stream));
  EXPECT_EQ(signature, copyOf(signer.Sign(second, message)));
  stream = streamOf(message);
  EXPECT_TRUE(verifier.VerifyStream(stream, signature.data(), signature.size()));
  stream = streamOf(good.message);
  EXPECT_FALSE(verifier.VerifyStream(stream, signature));
}

TEST_P(Signature, AnUnreadableStreamIsNotTheEmptyMessage) {
  struct Breaks : std::streambuf {
    int_type underflow() override { throw std::runtime_error("disk error"); }
  } breaks;
  std::istream broken(&breaks);
  std::ifstream missing(PQCPP_FIXTURES "/no such file");
  EXPECT_TRUE(throwsWith<CryptoPP::Exception>(
      [&] { static_cast<void>(signer.SignStream(rng, missing)); }, {scheme.Name(), "not open"}));
  EXPECT_TRUE(throwsWith<CryptoPP::Exception>(
      [&] { static_cast<void>(verifier.VerifyStream(broken, good.signature)); },
      {"could not be read"}));

  // Some streams note an error themselves, and then say that they have ended, or go on.
  struct Notes : std::streambuf {
    std::istream stream{this};
    std::ios::iostate error{};
    std::streamsize xsgetn(char* out, std::streamsize size) override {
      stream.setstate(error);
      std::fill_n(out, size, 'a');
      return error == std::ios::badbit ? 0 : size;
    }
  };
  for (const std::ios::iostate error : {std::ios::badbit, std::ios::failbit}) {
    Notes notes;
    notes.error = error;
    EXPECT_TRUE(throwsWith<CryptoPP::Exception>(
        [&] { static_cast<void>(signer.SignStream(rng, notes.stream)); }, {"could not be read"}));
  }
}

TEST_P(Signature, AReadErrorThatLooksLikeTheEndIsNotSigned) {
  struct AsInLibcxx : std::filebuf {
    std::streamsize xsgetn(char* /*out*/, std::streamsize /*size*/) override {
      errno = EIO;
      return 0;
    }
  } failing;
  std::istream file(&failing);
  const auto isRefused = [&](std::istream& stream) {
    return throwsWith<CryptoPP::Exception>(
        [&] { static_cast<void>(signer.SignStream(rng, stream)); }, {"could not be read"});
  };
  EXPECT_TRUE(isRefused(file));
#if defined(__unix__)
  EXPECT_TRUE(holdsInChild(
      [&] { return std::freopen("/", "r", stdin) != nullptr && isRefused(std::cin); }));
#endif
}

TEST_P(Signature, BuffersNeedNoAlignmentAndMayTouch) {
  for (std::size_t offset = 1; offset < 32; offset += 2 + stride(scheme)) {
    Buffer arena = concat({Buffer(offset), good.message,
                           Buffer(good.pk.size() + good.sk.size() + scheme.SignatureLength())});
    const PQC::MutableByteView message(&arena[offset], good.message.size());
    const PQC::MutableByteView pk(message.end(), good.pk.size());
    const PQC::MutableByteView sk(pk.end(), good.sk.size());
    SeededRng same;
    scheme.Keypair(pk, sk, same);
    const std::size_t length =
        scheme.Signature({sk.end(), scheme.SignatureLength()}, message, sk, same);
    ASSERT_EQ(copyOf({pk.data(), pk.size() + sk.size() + length}),
              concat({good.pk, good.sk, good.signature}));
    ASSERT_TRUE(scheme.Verify({sk.end(), length}, message, pk));
  }
}

TEST_P(Signature, AFailingGeneratorLeavesZeros) {
  Signed s = good;
  FailingRng atOnce(0);
  EXPECT_THROW(scheme.Keypair(s.pk, s.sk, atOnce), FailingRng::Failure);
  EXPECT_EQ(concat({s.pk, s.sk}), Buffer(s.pk.size() + s.sk.size()));

  for (const bool withObject : {false, true}) {
    std::size_t requests = 0;
    for (bool failed = true; failed; requests += failed ? 1 : 0) {
      Buffer signature(scheme.SignatureLength(), 7);
      FailingRng failing(requests);
      try {
        withObject
            ? signer.SignMessage(failing, s.message.data(), s.message.size(), signature.data())
            : scheme.Signature(signature, s.message, good.sk, failing);
        failed = false;
      } catch (const FailingRng::Failure&) {
        EXPECT_EQ(signature, Buffer(signature.size()));
      }
    }
    EXPECT_EQ(requests != 0, signer.IsProbabilistic());
  }
}

TEST_P(Signature, NullRngNeverMakesSigningDeterministic) {
  const auto sign = [&] { return copyOf(signer.Sign(CryptoPP::NullRNG(), good.message)); };
  if (signer.IsProbabilistic()) {
    EXPECT_TRUE(throwsWith<InvalidArgument>(sign, {scheme.Name(), "NullRNG"}));
    EXPECT_NE(copyOf(signer.Sign(rng, good.message)), good.signature);
  } else {
    EXPECT_EQ(sign(), good.signature);
  }
}

TEST_P(Signature, OneKeyServesManyThreads) {
  onThreads(4, [&](std::uint32_t index) {
    SeededRng own(index);
    for (std::uint32_t i = 0; i < 8; i += stride(scheme)) {
      const Buffer message = own.bytes(100);
      EXPECT_TRUE(verifier.Verify(message, signer.Sign(own, message)));
    }
  });
}

TEST_P(Signature, RunsOnASmallStack) {
  runOnSmallStack([&] {
    const Signed s(scheme, rng);
    EXPECT_TRUE(scheme.Verify(s.signature, s.message, s.pk));
    const PQC::Signer own(PQC::SigningKey::FromBytes(scheme, s.sk));
    auto stream = streamOf(s.message);
    const PQC::Verifier other = privateBytesGivePublicKey(scheme)
                                    ? PQC::Verifier(own)
                                    : PQC::Verifier(PQC::VerifyingKey::FromBytes(scheme, s.pk));
    EXPECT_TRUE(other.Verify(s.message, own.SignStream(rng, stream)));
  });
}

TEST_P(Signature, AgreesWithThePortableBackendOverManySeeds) {
  if (scheme.Backend() == "portable")
    GTEST_SKIP() << "the other back ends are compared with this one";
  const PQC::Scheme portable = scheme.WithBackend("portable");
  for (std::uint32_t seed = 0; seed < 40; seed += stride(scheme)) {
    SeededRng first(seed);
    SeededRng second(seed);
    const Signed s(scheme, first);
    ASSERT_TRUE(s == Signed(portable, second)) << "seed " << seed;
    ASSERT_TRUE(scheme.Verify(s.signature, s.message, s.pk) &&
                portable.Verify(s.signature, s.message, s.pk))
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace pqcpp::test
