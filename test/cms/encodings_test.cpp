// DER, BER and PEM, their limits, and content that is too long for memory.
#include <cryptopp/base64.h>

#include <filesystem>
#include <random>

#include "test/cms/pki.h"
#include "test/support/child.h"

#if defined(__unix__)
#include <sys/resource.h>

#include <csignal>
#endif

namespace pqcpp::test {
namespace {

class Encodings : public CmsTest {
 protected:
  static std::string base64Of(const Buffer& bytes, int lineLength = 64) {
    const Buffer text =
        through(CryptoPP::Base64Encoder(nullptr, lineLength != 0, lineLength), bytes);
    return {text.begin(), text.end()};
  }
  static std::string pemOf(const std::string& base64, const std::string& label = "CMS") {
    return "-----BEGIN " + label + "-----\n" + base64 + "-----END " + label + "-----\n";
  }

  /// Without waiting for the input's end.
  testing::AssertionResult isRefusedAtOnce(const Buffer& start, const std::string& words) const {
    CMS::VerificationFilter filter({root});
    return throwsWith<BERDecodeErr>([&] { filter.Put(start.data(), start.size()); }, {words});
  }

  const Buffer message = sign(content, true);
  const std::string pem = pemOf(base64Of(message));
};

TEST_F(Encodings, BerInAnyPiecesMeansWhatDerDoes) {
  Node envelope = Node::from(encrypt(content));
  Node& ciphertext = envelope.message()[2][2];
  ciphertext = Node::of(0xA0, {Node::octets(ciphertext.bytes)});
  for (const std::size_t pieceBytes : {1U, 2U, 7U, 100'000U}) {
    for (const Buffer& each : {message, Node::from(message).toBer(), bufferOf(pem)})
      EXPECT_EQ(through(CMS::VerificationFilter({root}), each, pieceBytes), content);
    EXPECT_EQ(through(CMS::DecryptionFilter(kemKey), envelope.toBer(), pieceBytes), content);
  }
}

TEST_F(Encodings, AMessageEndsWhereItSays) {
  for (const Buffer& whole : {message, Node::from(message).toBer()}) {
    for (std::size_t size = 1; size < whole.size();
         size += size < 150 || size + 150 > whole.size() ? 1 : 97)
      EXPECT_REFUSED(BERDecodeErr, verify(copyOf({whole.data(), size})), "cut short");
    EXPECT_TRUE(isRefusedAtOnce(concat({whole, Buffer(1, 5)}), "after the message's end"));
  }
  EXPECT_REFUSED(BERDecodeErr, verify({}), "it is empty");
}

TEST_F(Encodings, EachFaultOfBerIsNamedAtOnce) {
  for (const auto& [hex, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"30801F", "tag's number is over 30"},
           {"3089", "more than 8 bytes"},
           {"30800480", "primitive element has an indefinite length"},
           {"3081030402", "longer than its parent"},
           {"3081020000", "mark is out of place"},
           {"30800001", "mark has a length"},
           {"308024800200", "not an OCTET STRING"},
           {"3080A08030803080A0800200", "not an OCTET STRING"},
           {"30810330800000", "past its parent's end"},
           {"30800483800000", "limit of 8 MiB"},
           {"30800488FFFFFFFFFFFFFF00", "limit of 8 MiB"},
           {"3088FFFFFFFFFFFFFFFF", "longer than its parent"}})
    EXPECT_TRUE(isRefusedAtOnce(fromHex(hex), words)) << hex;
}

TEST_F(Encodings, DepthAndSizeHaveLimits) {
  Node tree = Node::from(message);
  Node unsignedAttributes = Node::of(0xA1, {});  // At depth 6.
  for (std::size_t depth = 6; depth < CMS::MAX_DEPTH; ++depth)
    unsignedAttributes = Node::of(0xA1, {unsignedAttributes});
  std::vector<Node>& fields = tree.message()[4][0].children;
  fields.push_back(unsignedAttributes);
  EXPECT_EQ(verify(tree.toDer()), content);
  fields.back() = Node::of(0xA1, {unsignedAttributes});
  EXPECT_REFUSED(BERDecodeErr, verify(tree.toDer()), "deeper than the limit of 64");

  fields.back() = Node::of(0xA1, {Node::octets(Buffer(CMS::MAX_STRUCTURE_BYTES - 10'000))});
  EXPECT_EQ(verify(tree.toDer()), content);
  fields.back().children.resize(5'000);
  EXPECT_REFUSED(BERDecodeErr, verify(tree.toDer()), "limit of 8 MiB");
}

TEST_F(Encodings, AnotherKindOfFileIsNamed) {
  EXPECT_REFUSED(BERDecodeErr, decrypt(message), "is signed, not encrypted");
  EXPECT_REFUSED(BERDecodeErr, verify(encrypt(content)), "is encrypted, not signed");
  EXPECT_REFUSED(BERDecodeErr, verify(copyOf(root.ToDER())), "may be a certificate");
  EXPECT_REFUSED(BERDecodeErr, verify(bufferOf(root.ToPEM())), "not a CMS message");
  EXPECT_REFUSED(BERDecodeErr, verify(bufferOf("MIME-Version: 1.0\n\n" + base64Of(message))),
                 "S/MIME");
  EXPECT_TRUE(isRefusedAtOnce(Buffer(CMS::MAX_TEXT_AROUND_PEM + 2000, 'x'), "not a CMS message"));
}

TEST_F(Encodings, PemIsReadAsPeopleSaveIt) {
  std::string crlf;
  std::string utf16 = "\xFF\xFE";
  for (const char character : pem) {
    crlf += character == '\n' ? "  \r\n\t" : std::string(1, character);
    utf16 += {character, '\0'};
  }
  for (const std::string& text :
       {crlf, utf16, "\xEF\xBB\xBF" + pem, pem.substr(0, pem.size() - 1),
        pemOf(base64Of(message, 0)), pemOf(base64Of(message, 76), "PKCS7"),
        "01 Release\n" + root.ToPEM() + pem + "Regards\n"})
    EXPECT_EQ(verify(bufferOf(text)), content) << text.substr(0, 40);
}

TEST_F(Encodings, EachFaultOfPemIsNamed) {
  const std::string digits = base64Of(message, 0);
  for (const auto& [text, words] : std::initializer_list<std::pair<std::string, const char*>>{
           {pem.substr(0, pem.size() - 2), "no END line"},
           {pem + pem, "several messages"},
           {pem + std::string(CMS::MAX_TEXT_AROUND_PEM, '\n'), "limit of 1 MiB"},
           {pemOf("\x1B" + digits), "holds \"?\", which is not Base64"},
           {pemOf("=" + digits), "continues after its padding"},
           {pemOf(digits + "===="), "wrongly padded"},
           {pemOf(digits + "="), "wrongly padded"},
           {pemOf(digits.substr(0, 401)), "Base64 is cut short"},
           {"-----BEGIN CMS-----" + digits + "-----END CRL-----", "does not match"},
           {pemOf("AAAA"), "mark is out of place"}})
    EXPECT_REFUSED(BERDecodeErr, verify(bufferOf(text)), words);
}

class LongContent : public CmsTest {
 protected:
  LongContent() { std::filesystem::create_directory(folder); }
  ~LongContent() override { std::filesystem::remove_all(folder); }

  template <class Options>
  static Options keptIn(const std::filesystem::path& place) {
    Options options;
    options.temporaryFolder = place.string();
    return options;
  }

  const Buffer image = countingBytes(CMS::MAX_CONTENT_IN_MEMORY + 70'001);
  const std::filesystem::path folder = "cms-" + std::to_string(std::random_device()());
};

TEST_F(LongContent, ItStreamsInBerAndWaitsForDer) {
  const Buffer longest(image.begin(), image.begin() + CMS::MAX_CONTENT_IN_MEMORY);
  EXPECT_EQ(encrypt(longest).at(1), 0x83);
  for (const CMS::Format format : {CMS::Format::BER, CMS::Format::DER, CMS::Format::PEM}) {
    const Buffer envelope = encrypt(image, format);
    EXPECT_TRUE(decrypt(envelope) == image);
    auto options = keptIn<CMS::SigningOptions>(folder);
    options.attach = true;
    options.format = format;
    const Buffer message =
        through(CMS::SigningFilter(rng, signer, certificate, nullptr, options), image);
    EXPECT_TRUE(verify(message) == image);
    for (const Buffer* each : {&envelope, &message}) {
      if (format == CMS::Format::DER) {
        EXPECT_TRUE(Node::from(*each).toDer() == *each);
      } else {
        EXPECT_EQ(each->at(1), format == CMS::Format::BER ? 0x80 : '-');
      }
    }
  }
}

TEST_F(LongContent, ItIsSignedWithoutAttributesEvenByAKeyThatReadsItTwice) {
  const auto scheme = schemeIfBuilt("SLH-DSA-SHA2-128f");
  const PQC::Signer key(rng, scheme.value_or(signer.GetKey().GetScheme()));
  const PKIX::Certificate own = issue("CN=Other", PQC::VerifyingKey(key.GetKey()));
  CMS::SigningOptions options;
  options.attach = true;
  options.signedAttributes = false;
  Buffer message = through(CMS::SigningFilter(rng, key, own, nullptr, options), image);
  EXPECT_TRUE(verify(message) == image);
  message[image.size()] ^= 1;
  EXPECT_THROW(verify(message), CMS::VerificationFailed);
}

TEST_F(LongContent, ItWaitsInAFileThatIsNotLeftBehind) {
  const Buffer envelope = encrypt(image);
  {
    CMS::DecryptionFilter filter(kemKey, nullptr, keptIn<CMS::DecryptionOptions>(folder));
    filter.Put(envelope.data(), envelope.size());
    EXPECT_EQ(filter.MaxRetrievable(), 0U);
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder));
  const auto nowhere = keptIn<CMS::DecryptionOptions>(folder / "missing");
  EXPECT_EQ(through(CMS::DecryptionFilter(kemKey, nullptr, nowhere), encrypt(content)), content);
  EXPECT_REFUSED(CryptoPP::Exception,
                 through(CMS::DecryptionFilter(kemKey, nullptr, nowhere), envelope),
                 "temporary file", "missing");

  auto verdictAlone = keptIn<CMS::VerificationOptions>(folder / "missing");
  verdictAlone.putContent = false;
  EXPECT_NO_THROW(
      through(CMS::VerificationFilter({root}, sign(image, false), nullptr, verdictAlone), image));
}

#if defined(__unix__)
TEST_F(LongContent, AFullDiskIsAnError) {
  const Buffer message = sign(image, true);
  for (const std::size_t room : {std::size_t{1000}, image.size() - 1}) {
    EXPECT_TRUE(holdsInChild([&] {
      const rlimit limit{room, room};
      return std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &limit) == 0 &&
             throwsWith<CryptoPP::Exception>([&] { verify(message); },
                                             {"temporary file", "too large"});
    }));
  }
}
#endif

}  // namespace
}  // namespace pqcpp::test
