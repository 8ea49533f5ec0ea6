// age files: their keys, their filters, and each way in which one can be wrong.
#include <cryptopp/base64.h>
#include <cryptopp/chachapoly.h>
#include <cryptopp/hkdf.h>
#include <cryptopp/sha.h>

#include <algorithm>
#include <array>

#include "test/encryption/pump.h"
#include "test/support/sampling.h"
#include "test/support/small_stack.h"

namespace pqcpp::test {
namespace {

namespace Age = PQC::Age;
using Age::Format;
using CryptoPP::InvalidCiphertext;
using std::string;

constexpr std::size_t kChunk = 65536;
const string kVersionLine = "age-encryption.org/v1\n";
const string kBegin = "-----BEGIN AGE ENCRYPTED FILE-----";
const string kEnd = "-----END AGE ENCRYPTED FILE-----";

string replaced(string text, const string& from, const string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

string base64(PQC::ByteView bytes) {
  return replaced(pumped(CryptoPP::Base64Encoder(nullptr, false), bytes), "=", "");
}

/// Code units of two and four bytes, in both orders, with a byte-order mark and without.
std::vector<string> wideForms(const std::u16string& text) {
  std::vector<string> files;
  for (const std::u16string& units : {text, u'\uFEFF' + text}) {
    for (const std::size_t width : {2U, 4U}) {
      string little;
      string big;
      for (const char16_t unit : units) {
        string bytes{static_cast<char>(unit), static_cast<char>(unit >> 8)};
        bytes.resize(width);
        little += bytes;
        big.append(bytes.rbegin(), bytes.rend());
      }
      files.insert(files.end(), {little, big});
    }
  }
  return files;
}

/// Builds files from the specification with Crypto++'s primitives, and so can break any rule.
class AgeFile : public testing::Test {
 protected:
  SeededRng rng;
  const Age::Identity identity{rng};
  const Age::Recipient recipient{identity};
  const Buffer fileKey = rng.bytes(16);
  const string nonce = textOf(rng.bytes(16));

  string stanzaFor(const Age::Recipient& to, CryptoPP::RandomNumberGenerator& random) const {
    PQC::HPKE::Sender sender(random, to.GetKey(), {}, string("age-encryption.org/mlkem768x25519"));
    return "-> mlkem768x25519 " + base64(sender.EncapsulatedKey()) + "\n" +
           base64(sender.Seal(fileKey)) + "\n";
  }
  const string stanza = stanzaFor(recipient, rng);

  [[nodiscard]] Buffer derived(PQC::ByteView salt, PQC::ByteView info) const {
    Buffer key(32);
    CryptoPP::HKDF<CryptoPP::SHA256>().DeriveKey(key.data(), key.size(), fileKey.data(), 16,
                                                 salt.data(), salt.size(), info.data(),
                                                 info.size());
    return key;
  }

  [[nodiscard]] string header(const string& stanzas) const {
    const string covered = kVersionLine + stanzas + "---";
    const Buffer key = derived(Buffer(32), string("header"));
    CryptoPP::HMAC<CryptoPP::SHA256> mac(key.data(), key.size());
    return covered + " " + base64(pumped(CryptoPP::HashFilter(mac), covered)) + "\n";
  }

  [[nodiscard]] string chunk(std::uint8_t index, bool isLast, PQC::ByteView plaintext) const {
    const Buffer key = derived(nonce, string("payload"));
    const Buffer iv = concat({Buffer(10), Buffer{index, isLast}});
    Buffer sealed(plaintext.size() + 16);
    CryptoPP::ChaCha20Poly1305::Encryption cipher;
    cipher.SetKeyWithIV(key.data(), key.size(), iv.data(), iv.size());
    cipher.EncryptAndAuthenticate(sealed.data(), &sealed[plaintext.size()], 16, iv.data(), 12,
                                  nullptr, 0, plaintext.data(), plaintext.size());
    return textOf(sealed);
  }

  /// A file of the text "pqcpp".
  [[nodiscard]] string fileWith(const string& stanzas) const {
    return header(stanzas) + nonce + chunk(0, true, string("pqcpp"));
  }

  static string armored(const string& file) {
    return kBegin + "\n" + pumped(CryptoPP::Base64Encoder(nullptr, true, 64), file) + kEnd + "\n";
  }

  string decrypted(const string& file, std::size_t piece = SIZE_MAX) const {
    return pumped(Age::DecryptionFilter({identity}), file, piece);
  }

  /// Whether the file fails for this cause, having released exactly `prefix`.
  [[nodiscard]] testing::AssertionResult fails(const string& file, const string& cause,
                                               const string& prefix = "") const {
    for (const std::size_t piece : {SIZE_MAX, std::size_t{61}}) {
      Age::DecryptionFilter filter({identity});
      string released;
      auto result = throwsWith<InvalidCiphertext>([&] { pump(filter, file, released, piece); },
                                                  {"age: ", cause});
      if (!result) return result;
      if (released != prefix)
        return testing::AssertionFailure() << released.size() << " bytes were released";
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(AgeFile, BothFormatsAreTheSpecificationsHoweverTheInputIsCut) {
  for (const std::size_t length : {std::size_t{0}, std::size_t{1}, std::size_t{2}, kChunk - 1,
                                   kChunk, kChunk + 1, 2 * kChunk}) {
    const string plaintext = textOf(rng.bytes(length));
    const Buffer eseed = rng.bytes(64);
    FixedRng forStanza(eseed);
    string file = header(stanzaFor(recipient, forStanza)) + nonce;
    for (std::uint8_t i = 0; i == 0 || i * kChunk < length; ++i)
      file += chunk(i, (i + 1U) * kChunk >= length, plaintext.substr(i * kChunk, kChunk));

    for (const Format format : {Format::Binary, Format::Armored}) {
      const string expected = format == Format::Binary ? file : armored(file);
      for (const std::size_t piece : {SIZE_MAX, kChunk, length < 3 ? 1 : 1 + rng.below(999)}) {
        FixedRng same(concat({fileKey, eseed, nonce}));
        ASSERT_TRUE(pumped(Age::EncryptionFilter(same, {recipient}, nullptr, format), plaintext,
                           piece) == expected)
            << length << ' ' << piece;
        ASSERT_TRUE(decrypted(expected, piece) == plaintext) << length << ' ' << piece;
      }
    }
  }
}

TEST_F(AgeFile, EveryAlteredOrCutFileFails) {
  const string good = fileWith("-> other\n\n" + stanza);
  for (const string& file : {good, armored(good)}) {
    ASSERT_EQ(decrypted(file), "pqcpp");
    for (std::size_t i = 0; i + 1 < file.size(); i += stride() * (i > 99 && i < 1500 ? 7 : 1)) {
      string altered = file;
      altered[i] = static_cast<char>(altered[i] ^ (1 << rng.below(8)));
      ASSERT_THROW(decrypted(altered), InvalidCiphertext) << i;
      ASSERT_THROW(decrypted(file.substr(0, i)), InvalidCiphertext) << i;
    }
  }
}

TEST_F(AgeFile, ChunksOpenOnlyInTheirPlaces) {
  const string start = header(stanza) + nonce;
  const string a(kChunk, 'a');
  const string b(kChunk, 'b');
  const string first = chunk(0, false, a);
  const string second = chunk(1, false, b);
  const string last = chunk(2, true, string("c"));
  ASSERT_EQ(decrypted(start + first + second + last), a + b + "c");
  EXPECT_TRUE(fails(start + second + first + last, "chunk 1 fails"));
  EXPECT_TRUE(fails(start + first + first + last, "chunk 2 fails", a));
  EXPECT_TRUE(fails(start + first + last, "chunk 2 fails", a));
  EXPECT_TRUE(fails(start + first + second, "cut short after chunk 2", a + b));
  EXPECT_TRUE(fails(start + first + second + last + "x", "chunk 3 fails", a + b));
  EXPECT_TRUE(fails(start + chunk(0, true, a) + "x", "data follows the end", a));
  EXPECT_TRUE(fails(start + first + chunk(1, true, {}), "empty chunk", a));
  EXPECT_TRUE(fails(start + first + "x", "cut short", a));
  EXPECT_TRUE(fails(start + chunk(0, false, string("short")), "cut short"));
  EXPECT_TRUE(fails(start, "cut short"));
  EXPECT_TRUE(fails(start.substr(0, start.size() - 1), "cut short after its header"));
}

TEST_F(AgeFile, OtherRecipientsAreSkippedAndNamedIfNoneMatches) {
  const string others = "-> X25519 a\nAA\n-> X25519 b c\n\n-> example.com/x\n" + string(64, 'A') +
                        "\n\n" + stanzaFor(Age::Recipient(Age::Identity(rng)), rng);
  EXPECT_EQ(decrypted(fileWith(others + stanza)), "pqcpp");
  EXPECT_TRUE(throwsWith<Age::NoMatchingIdentity>(
      [&] { decrypted(fileWith(others)); },
      {R"(2 of type "X25519",)", R"(example.com/x" (not supported))",
       R"(1 of type "mlkem768x25519")"}));
  EXPECT_TRUE(fails(fileWith("-> scrypt a 18\nAA\n"), "for a passphrase"));
  EXPECT_TRUE(fails(fileWith("-> scrypt a 18\nAA\n" + stanza), "only recipient"));
}

TEST_F(AgeFile, AHeaderWithAGoodMacMustStillBeWellFormed) {
  const string arguments = stanza.substr(0, stanza.find('\n'));
  const string body = stanza.substr(arguments.size());
  const auto withSpareBit = [](string text) { return ++text.back(), text; };
  for (const auto& [stanzas, cause] : std::initializer_list<std::pair<string, string>>{
           {"-> \n\n", "line 2: an argument"},
           {"-> a  b\n\n", "an argument"},
           {"-> a \n\n", "an argument"},
           {"-> caf\xC3\xA9\n\n", "an argument"},
           {"->a\n\n", "expected a recipient"},
           {"\n", "expected a recipient"},
           {"-> a\n", "Base64"},
           {"-> a\nAA==\n", "Base64"},
           {"-> a\nAB\n", "Base64"},
           {"-> a\nAAB\n", "Base64"},
           {"-> a\nAAAAA\n", "Base64"},
           {"-> a\n" + string(64, 'A') + "\n", "line 4"},
           {"-> a\n" + string(68, 'A') + "\n\n", "Base64"},
           {"-> mlkem768x25519" + body, "one argument"},
           {arguments + " extra" + body, "one argument"},
           {arguments + "AAAA" + body, "1120 bytes"},
           {withSpareBit(arguments) + body, "canonical"},
           {arguments + "\n" + string(44, 'A') + "\n", "32 bytes long, but is 33"}}) {
    EXPECT_TRUE(fails(fileWith(stanzas + stanza), cause)) << stanzas;
  }
  const string good = fileWith(stanza);
  const string head = header(stanza);
  EXPECT_TRUE(fails(fileWith(""), "no recipient"));
  EXPECT_TRUE(fails(withSpareBit(head.substr(0, head.size() - 1)) + "\n", "the MAC is not"));
  EXPECT_TRUE(fails(head.substr(0, head.size() - 1) + "A\n", "the MAC is not 32 bytes"));
  EXPECT_TRUE(fails(head.substr(0, head.size() - 1), "cut short within its header"));
  EXPECT_TRUE(fails(head, "cut short after its header"));
  EXPECT_TRUE(fails(replaced(good, "/v1\n", "/v1\n-> added\n\n"), "its MAC is wrong"));
  EXPECT_TRUE(fails(replaced(good, "/v1\n", "/v2\n"), "version \"v2\""));
  EXPECT_TRUE(fails(replaced(good, "\n", "\r\n"), "CRLF"));
  for (const char* other : {"", "PK", "-", "\n", "----- no"})
    EXPECT_TRUE(fails(other, "not an age file")) << other;
}

TEST_F(AgeFile, TheLimitsOfAHeaderAreExact) {
  string fillers;
  for (std::size_t i = 1; i < Age::MAX_RECIPIENTS; ++i) fillers += "-> a\n\n";
  EXPECT_EQ(decrypted(fileWith(fillers + stanza)), "pqcpp");
  EXPECT_TRUE(fails(fileWith(fillers + stanza + stanza), "limit of 1024 recipients"));

  const string type(Age::MAX_HEADER_BYTES - header("-> \n\n" + stanza).size(), 'a');
  EXPECT_EQ(decrypted(fileWith("-> " + type + "\n\n" + stanza)), "pqcpp");
  EXPECT_TRUE(fails(fileWith("-> a" + type + "\n\n" + stanza), "limit of 2 MiB"));

  EXPECT_LT(header("").size() + Age::MAX_RECIPIENTS * stanza.size(), Age::MAX_HEADER_BYTES);
  for (const std::size_t count : {std::size_t{0}, Age::MAX_RECIPIENTS + 1}) {
    EXPECT_TRUE(throwsWith<InvalidArgument>(
        [&] { Age::EncryptionFilter(rng, std::vector(count, recipient)); }, {"1 to 1024"}));
  }
}

TEST_F(AgeFile, ArmorIsStrictButForLineEndsAndOuterSpace) {
  const string good = armored(fileWith(stanza));
  const string bare = good.substr(0, good.size() - 1);
  for (const string& file : {bare, replaced(good, "\n", "\r\n"), "\r\n \t" + bare + " \n\n\t"}) {
    for (const std::size_t piece : {SIZE_MAX, std::size_t{1}, std::size_t{40}})
      EXPECT_EQ(decrypted(file, piece), "pqcpp");
  }
  const std::size_t line3 = kBegin.size() + 66;
  const auto edited = [&](std::size_t at, std::size_t length, const char* text) {
    return string(good).replace(at, length, text);
  };
  ASSERT_NE(good.find("=\n"), string::npos);
  EXPECT_TRUE(fails(good + "x", "data follows"));
  EXPECT_TRUE(fails(good + good, "data follows"));
  EXPECT_TRUE(fails("\ntext\n" + good, "not an age file"));
  EXPECT_TRUE(fails(replaced(good, kEnd, ""), "END line"));
  EXPECT_TRUE(fails(good.substr(0, line3), "no END line"));
  EXPECT_TRUE(fails(edited(line3, 0, "\n"), "line 3: the line is empty"));
  EXPECT_TRUE(fails(edited(line3 - 1, 1, ""), "line 2: the line is longer"));
  EXPECT_TRUE(fails(edited(line3 + 4, 0, "\n"), "line 4: the END line must"));
  EXPECT_TRUE(fails(edited(line3, 1, " "), "canonical"));
  EXPECT_TRUE(fails(replaced(good, "=", ""), "canonical"));
  string spareBit = good;
  ++spareBit[good.find('=') - 1];
  EXPECT_TRUE(fails(spareBit, "canonical"));
}

TEST_F(AgeFile, ArmorHasNoDigitsButThoseOfBase64) {
  const string digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (int byte = 0; byte < 256; ++byte) {
    if (byte == '\n' || byte == '\r' || byte == '=') continue;
    string line(64, 'A');
    line[static_cast<std::size_t>(byte % 64)] = static_cast<char>(byte);
    const bool isDigit = digits.find(static_cast<char>(byte)) != string::npos;
    EXPECT_TRUE(fails(kBegin + "\n" + line + "\n" + kEnd, isDigit ? "not an age" : "canonical"))
        << byte;
  }
}

TEST_F(AgeFile, ArmorMayBeAnyFormOfText) {
  const string good = armored(fileWith(stanza));
  const std::u16string units(good.begin(), good.end());
  std::vector<string> files = wideForms(units);
  files.push_back("\xEF\xBB\xBF" + good);
  for (const string& file : files) {
    for (const std::size_t piece : {SIZE_MAX, std::size_t{1}, std::size_t{41}})
      EXPECT_EQ(decrypted(file, piece), "pqcpp");
    EXPECT_TRUE(fails(file + "x", "data follows"));
  }
  // The low byte of the first is a space, and the others are surrogates without partners.
  for (const char16_t stray : {u'\u0120', char16_t{0xD800}, char16_t{0xDC00}}) {
    for (const string& file : wideForms(units + stray)) EXPECT_TRUE(fails(file, "data follows"));
  }
}

TEST_F(AgeFile, AnX25519PointOfSmallOrderIsRefusedInKeysAndStanzas) {
  const Buffer zero(32);
  const Buffer pk = copyOf(recipient.GetKey().ToBytes());
  const auto weak = PQC::XWing::PublicKey::FromBytes(concat({{pk.data(), 1184}, zero}));
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { Age::Recipient{weak}; }, {"small order"}));

  // Every ML-KEM half will do, as the identity's own X-Wing gives the secret for this enc.
  const Buffer enc = concat({rng.bytes(1088), zero});
  const auto secret = PQC::Decapsulator(identity.GetKey()).Decapsulate(enc);
  const string id = string("HPKE-v1HPKE\x64\x7A\0\1\0\3", 17);
  const auto hmac = [](PQC::ByteView key, const string& message) {
    CryptoPP::HMAC<CryptoPP::SHA256> mac(key.data(), key.size());
    return pumped(CryptoPP::HashFilter(mac), message);
  };
  const string context = '\0' + hmac(zero, id + "psk_id_hash") +
                         hmac(zero, id + "info_hashage-encryption.org/mlkem768x25519");
  const auto expanded = [&](const string& label, char length) {
    const string prk = hmac(secret, id + "secret");
    return copyOf(hmac(prk, string{'\0', length} + id + label + context + '\1'));
  };
  const Buffer iv = expanded("base_nonce", 12);
  CryptoPP::ChaCha20Poly1305::Encryption cipher;
  cipher.SetKeyWithIV(expanded("key", 32).data(), 32, iv.data(), 12);
  const string body = pumped(CryptoPP::AuthenticatedEncryptionFilter(cipher), fileKey);
  EXPECT_TRUE(fails(fileWith("-> mlkem768x25519 " + base64(enc) + "\n" + base64(body) + "\n"),
                    "small order"));
}

TEST_F(AgeFile, AFilterTakesManyMessagesButNoneAfterAFailure) {
  const Age::Identity second(rng);
  Age::EncryptionFilter encryption(rng, {Age::Recipient(second), recipient});
  Age::DecryptionFilter decryption({Age::Identity(rng), second});
  std::array<string, 2> files;
  string opened;
  runOnSmallStack([&] {
    for (string& file : files) {
      pump(encryption, string("pqcpp"), file);
      pump(decryption, file, opened);
    }
  });
  EXPECT_EQ(opened, "pqcpppqcpp");
  EXPECT_EQ(decrypted(files[1]), "pqcpp");
  EXPECT_NE(files[0].substr(files[0].size() - 21), files[1].substr(files[1].size() - 21));

  EXPECT_THROW(pump(decryption, string("junk"), opened), InvalidCiphertext);
  EXPECT_THROW(pump(decryption, files[0], opened), InvalidCiphertext);
  decryption.Initialize(CryptoPP::g_nullNameValuePairs, 0);
  pump(decryption, files[0], opened);
  EXPECT_EQ(opened.size(), 15U);
}

TEST_F(AgeFile, MisuseOfAFilterThrowsAndWritesNothing) {
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { Age::EncryptionFilter(CryptoPP::NullRNG(), {recipient}); }, {"NullRNG"}));
  EXPECT_THROW(Age::DecryptionFilter(std::vector<Age::Identity>()), InvalidArgument);
  for (std::size_t successes = 0; successes < 3; ++successes) {
    FailingRng failing(successes);
    Age::EncryptionFilter filter(failing, {recipient});
    string written;
    EXPECT_THROW(pump(filter, nonce, written), FailingRng::Failure);
    EXPECT_EQ(written, "");
  }
  Age::EncryptionFilter filter(rng, {recipient});
  EXPECT_THROW(filter.Put(1, false), CryptoPP::BufferedTransformation::BlockingInputOnly);
  filter.Put(1);
  EXPECT_THROW(filter.Flush(true), CryptoPP::CannotFlush);
}

// The example in the specification. Its recipient is quoted by both ends, checksum included.
const string kExample =
    "AGE-SECRET-KEY-PQ-1XX76JRALNLXDMEW0CRK45QMCCH4X06SE84UN3VPM33W6HWDX0H3SK3ZQFR";

TEST(AgeKeys, MatchTheSpecificationsExample) {
  const auto identity = Age::Identity::FromString(kExample);
  const string recipient = Age::Recipient(identity).ToString();
  EXPECT_EQ(identity.ToString(), kExample);
  EXPECT_TRUE(recipient.starts_with("age1pq1x34nzsvr0rxjsgdn8zgyhfe8j7ceq5r9rdelkjuh3y235jzx"));
  EXPECT_TRUE(recipient.ends_with("k3tlhl53k2ykx3qheyty7saeq0d3fzv49zc0k"));
  EXPECT_EQ(Age::Recipient::FromString(recipient).ToString(), recipient);
}

TEST(AgeKeys, EveryChangeOfACharacterIsRefused) {
  const auto refuses = [](std::string_view text, const char* cause) {
    return throwsWith<InvalidMaterial>([&] { static_cast<void>(Age::Identity::FromString(text)); },
                                       {cause});
  };
  for (std::size_t i = 0; i < kExample.size(); ++i) {
    string text = kExample;
    text[i] = text[i] == 'Q' ? 'P' : 'Q';
    ASSERT_TRUE(refuses(text, i < 19 ? "expected" : "checksum")) << i;
    ASSERT_TRUE(refuses(std::string_view(kExample).substr(0, i), i < 19 ? "expected" : "cut short"))
        << i;
  }
  EXPECT_TRUE(refuses(kExample + "Q", "too long"));
  EXPECT_TRUE(refuses(replaced(kExample, "XX", "xx"), "case"));
  EXPECT_TRUE(refuses(replaced(kExample, "XX", "XB"), "Bech32 does not"));
  EXPECT_TRUE(refuses(replaced(kExample, "XX", "X\xD8"), "Bech32 does not"));
  EXPECT_TRUE(refuses(
      "AGE-SECRET-KEY-PQ-1QQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQPQ0MMAT", "padding"));
  EXPECT_THROW(Age::Identity{PQC::XWing::PrivateKey()}, InvalidMaterial);
  EXPECT_THROW(Age::Identity{PQC::MLKEM768::PrivateKey(PQC::SystemRNG())}, InvalidMaterial);
}

TEST(AgeKeys, ARecipientMustBeAValidXWingKey) {
  // The checksum is affine, so the sum of three recipients has a good one. Its coefficients are
  // not all below q.
  constexpr std::string_view kDigits = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
  SeededRng rng;
  string sum = Age::Recipient(Age::Identity(rng)).ToString();
  for (int others = 0; others < 2; ++others) {
    const string term = Age::Recipient(Age::Identity(rng)).ToString();
    for (std::size_t i = string("age1pq1").size(); i < sum.size(); ++i)
      sum[i] = kDigits[kDigits.find(sum[i]) ^ kDigits.find(term[i])];
  }
  const auto refuses = [](const string& text, const char* cause) {
    return throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(Age::Recipient::ListFromText(text)); }, {cause});
  };
  EXPECT_TRUE(refuses(sum, "line 1: the recipient is not a valid key"));
  EXPECT_TRUE(refuses("# none\n", "found nothing"));
  EXPECT_TRUE(throwsWith<InvalidMaterial>(
      [&] { Age::Recipient{PQC::EncapsulationKey(PQC::MLKEM768::PrivateKey(rng))}; },
      {"expected an X-Wing key"}));
}

TEST(AgeKeys, AFileMayHaveCommentsAndWindowsLineEnds) {
  const string classical = "AGE-SECRET-KEY-1QQQQ\n";
  const auto identities = Age::Identity::ListFromText("\xEF\xBB\xBF# mine\r\n\r\n " + kExample +
                                                      " \r\n" + classical + kExample);
  ASSERT_EQ(identities.size(), 2U);
  EXPECT_EQ(identities[0].ToString(), kExample);
  for (const auto& [text, cause] :
       std::initializer_list<std::pair<string, string>>{{"# none\n", "found nothing"},
                                                        {classical, "classical"},
                                                        {kExample + "\n\nhello", "line 3"}}) {
    const auto parse = [input = text] { static_cast<void>(Age::Identity::ListFromText(input)); };
    EXPECT_TRUE(throwsWith<InvalidMaterial>(parse, {cause}));
  }
}

TEST(AgeKeys, ACommentMayHoldAnythingAndFilesMayBeJoined) {
  const std::u16string key(kExample.begin(), kExample.end());
  const std::u16string comment{u'#', 0xD800, u'\u010A', 0xDC00, u'x', 0xD800};
  std::vector<string> files = wideForms(comment + u'\n' + key + u"\n\uFEFF" + key);
  files.push_back("# caf\xE9\n" + kExample + "\n\xEF\xBB\xBF" + kExample);
  for (const string& file : files) {
    const auto identities = Age::Identity::ListFromText(file);
    ASSERT_EQ(identities.size(), 2U);
    for (const Age::Identity& each : identities) EXPECT_EQ(each.ToString(), kExample);
  }
}

TEST(AgeFixtures, StillOpen) {
  const auto identities = Age::Identity::ListFromText(fixture("identity.txt"));
  EXPECT_EQ(copyOf(identities.at(0).GetKey().ToBytes()), countingBytes(32));
  EXPECT_EQ(saved(Age::Recipient::ListFromText(fixture("recipient.txt")).at(0).GetKey()),
            saved(Age::Recipient(identities[0]).GetKey()));
  EXPECT_EQ(pumped(Age::DecryptionFilter(identities), fixture("armored.age")), "pqcpp");
  EXPECT_TRUE(pumped(Age::DecryptionFilter(identities), fixture("binary.age")) ==
              textOf(countingBytes(kChunk + 1)));
}

}  // namespace
}  // namespace pqcpp::test
