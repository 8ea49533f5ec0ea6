// Signers and verifiers in Crypto++'s pipelines, through references to its base classes.
#include <cryptopp/algparam.h>
#include <cryptopp/argnames.h>
#include <cryptopp/filters.h>

#include <memory>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using CryptoPP::PK_MessageAccumulator;
using Checker = CryptoPP::SignatureVerificationFilter;

class Filters : public SchemeTest {
 protected:
  const PQC::Signer ownSigner{PQC::SigningKey(rng, scheme)};
  const PQC::Verifier ownVerifier{ownSigner};
  const CryptoPP::PK_Signer& signer = ownSigner;
  const CryptoPP::PK_Verifier& verifier = ownVerifier;

  /// In parts of random lengths, some of them empty.
  void feed(CryptoPP::BufferedTransformation& filter, const Buffer& input) {
    for (std::size_t done = 0, part = 0; done < input.size(); done += part) {
      part = std::min(input.size() - done, rng.below(1500));
      filter.Put(&input[done], part);
    }
    filter.MessageEnd();
  }

  Buffer signedByFilter(const Buffer& message, bool putMessage = false) {
    Buffer output;
    CryptoPP::SignerFilter filter(rng, signer, new CryptoPP::VectorSink(output), putMessage);
    feed(filter, message);
    return output;
  }

  /// Checks what the filter emits and throws, and returns its verdict.
  bool verifiedByFilter(const Buffer& message, const Buffer& signature, unsigned flags) {
    const bool atBegin = (flags & Checker::SIGNATURE_AT_BEGIN) != 0;
    Buffer output;
    Checker filter(verifier, new CryptoPP::VectorSink(output), flags);
    bool threw = false;
    try {
      feed(filter, atBegin ? concat({signature, message}) : concat({message, signature}));
    } catch (const Checker::SignatureVerificationFailed&) {
      threw = true;
    }
    const bool valid = filter.GetLastResult();
    const auto onFlag = [&](unsigned flag, const Buffer& bytes) {
      return (flags & flag) != 0 ? bytes : Buffer();
    };
    // Crypto++ passes on no signature that it has given up front.
    const Buffer first = atBegin ? Buffer() : onFlag(Checker::PUT_SIGNATURE, signature);
    const Buffer second = onFlag(Checker::PUT_MESSAGE, message);
    const Buffer result = onFlag(Checker::PUT_RESULT, {static_cast<std::uint8_t>(valid)});
    if (signature.size() == verifier.SignatureLength()) {
      EXPECT_EQ(output,
                atBegin ? concat({first, second, result}) : concat({second, first, result}));
    }
    EXPECT_EQ(threw, !valid && (flags & Checker::THROW_EXCEPTION) != 0);
    return valid;
  }
};

/// Where signatures vary in length, the family's own tests see that the filters refuse them.
std::vector<PQC::Scheme> schemesOfFixedLength() {
  std::vector<PQC::Scheme> schemes = onOneBackend({PQC::SchemeKind::Signature});
  std::erase_if(schemes, [](const PQC::Scheme& scheme) {
    return scheme.Has(PQC::SchemeFeature::VariableLength);
  });
  return schemes;
}
INSTANTIATE_TEST_SUITE_P(, Filters, testing::ValuesIn(schemesOfFixedLength()), nameOfParameter);

TEST_P(Filters, WorkWithEveryCombinationOfFlags) {
  for (const Buffer& message : {rng.bytes(10'000), Buffer()}) {
    const Buffer signature = signedByFilter(message);
    ASSERT_TRUE(
        verifier.VerifyMessage(message.data(), message.size(), signature.data(), signature.size()));
    for (unsigned flags = 0; flags < 32; ++flags) {
      SCOPED_TRACE(flags);
      EXPECT_TRUE(verifiedByFilter(message, signature, flags));
      EXPECT_FALSE(verifiedByFilter(concat({message, Buffer{0}}), signature, flags));
    }
  }
}

TEST_P(Filters, InputShorterThanASignatureIsFalse) {
  Buffer cut = signedByFilter({});
  cut.pop_back();
  for (const unsigned flags : {Checker::SIGNATURE_AT_BEGIN, Checker::SIGNATURE_AT_END}) {
    EXPECT_FALSE(verifiedByFilter({}, cut, flags));
    EXPECT_FALSE(verifiedByFilter({}, {}, flags));
  }
}

TEST_P(Filters, AReusedFilterKeepsNoSignature) {
  const Buffer ofNothing = signedByFilter({});
  const Buffer junk = copyOf(std::string_view("pay 1000000"));
  for (const unsigned flags : {Checker::SIGNATURE_AT_BEGIN, Checker::SIGNATURE_AT_END}) {
    Checker filter(verifier, nullptr, flags);
    const auto accepts = [&](const Buffer& input) {
      feed(filter, input);
      return filter.GetLastResult();
    };
    EXPECT_TRUE(accepts(ofNothing));
    EXPECT_FALSE(accepts(junk));
    EXPECT_TRUE(accepts(ofNothing));
    EXPECT_TRUE(accepts(ofNothing));
    EXPECT_FALSE(accepts({}));
    filter.Put(ofNothing.data(), ofNothing.size());
    filter.Initialize(
        CryptoPP::MakeParameters(CryptoPP::Name::SignatureVerificationFilterFlags(), flags));
    EXPECT_FALSE(accepts(junk));
  }
}

TEST_P(Filters, ASignerFilterServesSeveralMessages) {
  const Buffer message = rng.bytes(100);
  Buffer output;
  CryptoPP::SignerFilter filter(rng, signer, new CryptoPP::VectorSink(output), true);
  for (int i = 0; i < 2; ++i) {
    output.clear();
    feed(filter, message);
    ASSERT_EQ(output.size(), message.size() + signer.SignatureLength());
    EXPECT_TRUE(
        verifiedByFilter(message, {output.begin() + 100, output.end()}, Checker::SIGNATURE_AT_END));
  }
}

TEST_P(Filters, AccumulatorsTakeTheSignatureAtAnyTimeAndThenForgetIt) {
  const Buffer message = rng.bytes(10);
  const Buffer signature = signedByFilter(message);
  const std::unique_ptr<PK_MessageAccumulator> accumulator(verifier.NewVerificationAccumulator());
  for (const std::size_t before : {0U, 4U, 10U}) {
    accumulator->Update(message.data(), before);
    verifier.InputSignature(*accumulator, signature.data(), signature.size());
    accumulator->Update(message.data() + before, message.size() - before);
    EXPECT_TRUE(verifier.VerifyAndRestart(*accumulator));
  }
  accumulator->Update(message.data(), message.size());
  EXPECT_FALSE(verifier.VerifyAndRestart(*accumulator));
}

TEST_P(Filters, ASignatureThatReplacesAnotherIsJudgedItself) {
  const Buffer message = rng.bytes(10);
  const Buffer genuine = signedByFilter(message);
  const auto verifies = [&](const Buffer& first, const Buffer& second) {
    std::unique_ptr<PK_MessageAccumulator> accumulator(verifier.NewVerificationAccumulator());
    verifier.InputSignature(*accumulator, first.data(), first.size());
    accumulator->Update(message.data(), message.size());
    verifier.InputSignature(*accumulator, second.data(), second.size());
    return verifier.Verify(accumulator.release());
  };
  EXPECT_TRUE(verifies(genuine, genuine));
  EXPECT_FALSE(verifies(genuine, concat({genuine, Buffer(1)})));
  EXPECT_TRUE(verifies(genuine, {}));  // A filter's sequence.
  // These hash a part of the signature before the message, so by then it is too late.
  const bool needsItFirst = scheme.Has(PQC::SchemeFeature::SignatureFirst);
  EXPECT_EQ(verifies({1}, genuine), !needsItFirst);
  EXPECT_FALSE(verifies({1}, Buffer(genuine.size())));
}

TEST_P(Filters, AnotherKeysAccumulatorIsRefused) {
  const PQC::Signer other{PQC::SigningKey(rng, scheme)};
  const std::unique_ptr<PK_MessageAccumulator> accumulator(other.NewSignatureAccumulator(rng));
  Buffer signature(signer.SignatureLength());
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { signer.SignAndRestart(rng, *accumulator, signature.data()); }, {"another key"}));
  EXPECT_TRUE(throwsWith<InvalidArgument>([&] { verifier.VerifyAndRestart(*accumulator); },
                                          {"another key"}));
}

TEST_P(Filters, CarryAContextOfUpTo255BytesWhereTheSchemeHasOne) {
  const Buffer message = rng.bytes(20);
  const auto withContext = [](PQC::ByteView bytes) {
    return PQC::SignatureOptions().Context(bytes);
  };
  const auto accepts = [&](PQC::ByteView context, const Buffer& signature) {
    const PQC::Verifier other(ownVerifier.GetKey(), withContext(context));
    Checker filter(other, nullptr, Checker::SIGNATURE_AT_BEGIN);
    feed(filter, concat({signature, message}));
    return filter.GetLastResult();
  };
  const Buffer plain = signedByFilter(message);
  EXPECT_TRUE(accepts({nullptr, 0}, plain));
  EXPECT_THROW(withContext(Buffer(256)), InvalidArgument);

  const Buffer longest(255);
  if (!scheme.Has(PQC::SchemeFeature::Context)) {
    EXPECT_TRUE(throwsWith<InvalidArgument>([&] { accepts(longest, plain); }, {"context"}));
    return;
  }
  const PQC::Signer other(ownSigner.GetKey(), withContext(longest));
  Buffer bound;
  CryptoPP::SignerFilter filter(rng, other, new CryptoPP::VectorSink(bound));
  feed(filter, message);
  EXPECT_TRUE(accepts(longest, bound));
  EXPECT_FALSE(accepts(Buffer(254), bound));
  EXPECT_FALSE(accepts({}, bound));
  EXPECT_FALSE(accepts(longest, plain));
}

TEST_P(Filters, NoMessageIsRecoverable) {
  const Buffer message = rng.bytes(10);
  Buffer signature(signer.SignatureLength());
  EXPECT_THROW(
      signer.SignMessageWithRecovery(rng, message.data(), 10, nullptr, 0, signature.data()),
      CryptoPP::NotImplemented);
  signer.SignMessageWithRecovery(rng, nullptr, 0, message.data(), 10, signature.data());
  EXPECT_EQ(
      verifier.RecoverMessage(nullptr, message.data(), 10, signature.data(), signature.size()),
      CryptoPP::DecodingResult(0));
  EXPECT_FALSE(
      verifier.RecoverMessage(nullptr, message.data(), 9, signature.data(), signature.size())
          .isValidCoding);
}

}  // namespace
}  // namespace pqcpp::test
