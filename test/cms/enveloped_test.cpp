// AuthEnvelopedData and EnvelopedData. Crypto++'s AES and HKDF are the reference.
#include <cryptopp/aes.h>
#include <cryptopp/gcm.h>
#include <cryptopp/hkdf.h>
#include <cryptopp/modes.h>
#include <cryptopp/sha.h>

#include "test/cms/pki.h"
#include "test/support/child.h"

namespace pqcpp::test {
namespace {

using CMS::NoMatchingRecipient;
using CryptoPP::InvalidCiphertext;

/// RFC 3394, section 2.2.1, in the form with shifts.
Buffer referenceWrap(const Buffer& kek, const Buffer& key) {
  const CryptoPP::AES::Encryption cipher(kek.data(), kek.size());
  Buffer state = concat({Buffer(8, 0xA6), key});
  for (std::size_t t = 1; t <= 6 * key.size() / 8; ++t) {
    cipher.ProcessBlock(state.data());
    state[7] ^= static_cast<std::uint8_t>(t);
    std::rotate(state.begin() + 8, state.begin() + 16, state.end());
  }
  return state;
}

/// A message that is built here, from RFC 9629 and RFC 5083.
struct Recipe {
  std::size_t keyBytes = 32;
  std::size_t kekBytes = 32;
  std::uint32_t hkdfArc = 28;  ///< Or zero, for KDF3 with SHA-256.
  std::optional<Buffer> ukm{};
  std::vector<Node> attributes{};
  std::uint8_t tagBytes = 16;
};

class Envelopes : public CmsTest {
 protected:
  static Node aes(std::uint32_t mode, std::size_t keyBytes) {
    return Node::oid(
        {2, 16, 840, 1, 101, 3, 4, 1, mode + static_cast<std::uint32_t>(keyBytes - 16) / 8 * 20});
  }
  static Node& recipientOf(Node& message) { return message.message()[1][0][1]; }
  static Node& cipherOf(Node& message) { return message.message()[2][1]; }
  static Buffer& ciphertextOf(Node& message) { return message.message()[2][2].bytes; }

  template <class Hash>
  static Buffer hkdf(std::size_t length, const Buffer& secret, const Buffer& info) {
    Buffer key(length);
    CryptoPP::HKDF<Hash>().DeriveKey(key.data(), length, secret.data(), secret.size(), nullptr, 0,
                                     info.data(), info.size());
    return key;
  }

  Node recipientsFor(const Buffer& key, const Recipe& recipe) {
    const auto sent = PQC::Encapsulator(kemKey).Encapsulate(rng);
    const Buffer secret = copyOf(sent.sharedSecret);
    const Node wrap = Node::sequence({aes(5, recipe.kekBytes)});
    const Node length = Node::integer(static_cast<std::uint8_t>(recipe.kekBytes));
    Node info = Node::sequence({wrap, length});
    if (recipe.ukm) info.children.push_back(Node::of(0xA0, {Node::octets(*recipe.ukm)}));
    Buffer kek =
        recipe.hkdfArc == 28   ? hkdf<CryptoPP::SHA256>(32, secret, info.toDer())
        : recipe.hkdfArc == 29 ? hkdf<CryptoPP::SHA384>(32, secret, info.toDer())
        : recipe.hkdfArc == 30
            ? hkdf<CryptoPP::SHA512>(32, secret, info.toDer())
            : digest(CryptoPP::SHA256(), concat({fromHex("00000001"), secret, info.toDer()}));
    kek.resize(recipe.kekBytes);
    const Node kdf =
        recipe.hkdfArc != 0
            ? Node::sequence({Node::oid({1, 2, 840, 113549, 1, 9, 16, 3, recipe.hkdfArc})})
            : Node::sequence({Node::oid({1, 3, 133, 16, 840, 9, 44, 1, 2}),
                              Node::sequence({Node::oid({2, 16, 840, 1, 101, 3, 4, 2, 1})})});
    Node own = Node::from(recipient.ToDER());
    Node fields = Node::sequence({Node::integer(0), Node::sequence({own[0][3], own[0][1]}),
                                  own[0][6][0], Node::octets(copyOf(sent.ciphertext)), kdf, length,
                                  wrap, Node::octets(referenceWrap(kek, key))});
    if (recipe.ukm) fields.insert(6, info[2]);
    return Node::of(0x31,
                    {Node::of(0xA4, {Node::oid({1, 2, 840, 113549, 1, 9, 16, 13, 3}), fields})});
  }

  static Node encryptedContent(const Node& cipher, const Node& parameters,
                               const Buffer& ciphertext) {
    return Node::sequence({Node::oid({1, 2, 840, 113549, 1, 7, 1}),
                           Node::sequence({cipher, parameters}), Node{0x80, ciphertext}});
  }

  Node authEnveloped(const Buffer& plaintext, const Recipe& recipe = {}) {
    const Buffer key = rng.bytes(recipe.keyBytes);
    const Buffer nonce = rng.bytes(12);
    const Buffer associated =
        recipe.attributes.empty() ? Buffer() : Node::of(0x31, recipe.attributes).toDer();
    Buffer ciphertext(plaintext.size());
    Buffer tag(recipe.tagBytes);
    CryptoPP::GCM<CryptoPP::AES>::Encryption gcm;
    gcm.SetKeyWithIV(key.data(), key.size(), nonce.data(), nonce.size());
    gcm.EncryptAndAuthenticate(ciphertext.data(), tag.data(), tag.size(), nonce.data(), 12,
                               associated.data(), associated.size(), plaintext.data(),
                               plaintext.size());
    Node parameters = Node::sequence({Node::octets(nonce)});
    if (recipe.tagBytes != 12) parameters.children.push_back(Node::integer(recipe.tagBytes));
    Node message = Node::sequence({Node::integer(0), recipientsFor(key, recipe),
                                   encryptedContent(aes(6, key.size()), parameters, ciphertext),
                                   Node::octets(tag)});
    if (!associated.empty()) message.insert(3, Node::of(0xA1, recipe.attributes));
    return Node::sequence(
        {Node::oid({1, 2, 840, 113549, 1, 9, 16, 1, 23}), Node::of(0xA0, {message})});
  }

  Node enveloped(const Buffer& plaintext, std::size_t keyBytes = 32) {
    const Buffer key = rng.bytes(keyBytes);
    const Buffer iv = rng.bytes(16);
    CryptoPP::CBC_Mode<CryptoPP::AES>::Encryption cbc(key.data(), key.size(), iv.data());
    const Buffer ciphertext = through(CryptoPP::StreamTransformationFilter(cbc), plaintext);
    const Node message =
        Node::sequence({Node::integer(3), recipientsFor(key, {}),
                        encryptedContent(aes(2, keyBytes), Node::octets(iv), ciphertext)});
    return Node::sequence({Node::oid({1, 2, 840, 113549, 1, 7, 3}), Node::of(0xA0, {message})});
  }

  Node sealed = authEnveloped(content);
};

TEST_F(Envelopes, WhatIsWrittenIsWhatTheRfcsPrescribe) {
  const std::string mark = "AuthEnvelopedData";
  for (const std::size_t size : {0U, 1U, 16U, 65'536U, 65'537U}) {
    const Buffer plaintext = countingBytes(size);
    rng = SeededRng(7);
    const Buffer expected =
        authEnveloped(plaintext, {.ukm = Buffer(mark.begin(), mark.end())}).toDer();
    rng = SeededRng(7);
    EXPECT_TRUE(encrypt(plaintext) == expected) << size;
    EXPECT_TRUE(decrypt(expected) == plaintext) << size;
  }
}

#if defined(__unix__)
TEST_F(Envelopes, AChildOfForkCannotGoOnWithTheKeystream) {
  CMS::EncryptionFilter filter(rng, {recipient});
  filter.Put(content.data(), content.size());
  EXPECT_TRUE(holdsInChild([&] {
    return static_cast<bool>(
        throwsWith<CryptoPP::Exception>([&] { filter.MessageEnd(); }, {"CMS"}));
  }));
}
#endif

TEST_F(Envelopes, EachSizeOfKeyAndEachDerivationOpens) {
  const Node attribute = Node::sequence({Node::oid({1, 2, 3}), Node::of(0x31, {Node{}})});
  for (const Recipe& recipe :
       {Recipe{.keyBytes = 16, .kekBytes = 16},
        Recipe{.keyBytes = 24, .kekBytes = 24, .hkdfArc = 29},
        Recipe{.keyBytes = 16, .hkdfArc = 30, .ukm = content}, Recipe{.hkdfArc = 0, .tagBytes = 12},
        Recipe{.attributes = {attribute}, .tagBytes = 13}}) {
    CMS::DecryptionFilter filter(kemKey);
    EXPECT_FALSE(filter.WasAuthenticated());
    EXPECT_EQ(through(filter, authEnveloped(content, recipe).toDer()), content);
    EXPECT_TRUE(filter.WasAuthenticated());
  }
  sealed.message().insert(1, Node::of(0xA0, {}));
  sealed.message().children.push_back(Node::of(0xA2, {attribute}));
  EXPECT_EQ(decrypt(sealed.toDer()), content);
}

TEST_F(Envelopes, NothingIsReleasedUnlessTheTagHolds) {
  const Node attribute = Node::sequence({Node::oid({1, 2, 3}), Node::of(0x31, {Node::integer(1)})});
  Node message = authEnveloped(countingBytes(200'000), {.attributes = {attribute}});
  for (std::uint8_t* byte :
       {&ciphertextOf(message).front(), &ciphertextOf(message).back(),
        &cipherOf(message)[1][0].bytes[0], &message.message()[3][0][1][0].bytes[0],
        &message.message()[4].bytes.front(), &message.message()[4].bytes.back()}) {
    *byte ^= 1;
    EXPECT_REFUSED(InvalidCiphertext, decrypt(message.toDer()), "tag does not hold");
    *byte ^= 1;
  }
  ciphertextOf(message).pop_back();
  EXPECT_REFUSED(InvalidCiphertext, decrypt(message.toDer()), "tag does not hold");
}

TEST_F(Envelopes, ATagCannotBeCutShort) {
  sealed.message()[3].bytes.resize(11);
  EXPECT_REFUSED(BERDecodeErr, decrypt(sealed.toDer()), "tag must be 16 bytes long, but is 11");
  cipherOf(sealed)[1][1] = Node::integer(11);
  EXPECT_REFUSED(BERDecodeErr, decrypt(sealed.toDer()), "12 to 16");
  sealed.message()[3].bytes.resize(17);
  cipherOf(sealed)[1][1] = Node::integer(17);
  EXPECT_REFUSED(BERDecodeErr, decrypt(sealed.toDer()), "12 to 16");
}

TEST_F(Envelopes, EachRecipientOpensItAndNobodyElse) {
  std::vector<PQC::DecapsulationKey> keys;
  std::vector<PKIX::Certificate> certificates;
  for (const char* name :
       {"ML-KEM-768", "ML-KEM-768", "ML-KEM-1024", "MLKEM768-ECDH-P256-SHA3-256"}) {
    const auto scheme = schemeIfBuilt(name);
    if (!scheme) continue;
    keys.emplace_back(rng, *scheme);
    certificates.push_back(issue("CN=Other", PQC::EncapsulationKey(keys.back())));
  }
  Node message = Node::from(through(CMS::EncryptionFilter(rng, certificates), content));
  message.message()[1].insert(0, Node::sequence({Node::integer(0)}));
  message.message()[1].insert(0, Node::of(0xA4, {Node::oid({1, 2, 3}), Node{}}));
  CMS::DecryptionOptions options;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    EXPECT_EQ(through(CMS::DecryptionFilter(keys[i]), message.toDer()), content);
    options.certificate = certificates[i];
    EXPECT_EQ(through(CMS::DecryptionFilter(keys[i], nullptr, options), message.toDer()), content);
  }
  EXPECT_REFUSED(NoMatchingRecipient, decrypt(message.toDer()), "not for this ML-KEM-768 key");
  EXPECT_REFUSED(InvalidArgument, CMS::DecryptionFilter(kemKey, nullptr, options), "CN=Other",
                 "not that of");
  options.certificate = issue("CN=Renewed", PQC::EncapsulationKey(kemKey));
  EXPECT_REFUSED(NoMatchingRecipient,
                 through(CMS::DecryptionFilter(kemKey, nullptr, options), sealed.toDer()),
                 "not for the certificate of CN=Renewed");
  message.message()[1].children.resize(2);
  EXPECT_REFUSED(NoMatchingRecipient, decrypt(message.toDer()),
                 "none of its recipients is a KEM's");
}

TEST_F(Envelopes, AnExplicitRejectionLooksLikeAnyOther) {
  const auto scheme = schemeIfBuilt("MLKEM768-ECDH-P256-SHA3-256");
  if (!scheme) GTEST_SKIP() << "it needs the family hybrid";
  const PQC::DecapsulationKey key(rng, *scheme);
  Node message = Node::from(
      through(CMS::EncryptionFilter(rng, {issue("CN=A", PQC::EncapsulationKey(key))}), content));
  recipientOf(message)[3].bytes.back() ^= 1;  // The point leaves its curve.
  EXPECT_REFUSED(NoMatchingRecipient, through(CMS::DecryptionFilter(key), message.toDer()),
                 "not for this");
}

TEST_F(Envelopes, EncryptionChecksItsArguments) {
  EXPECT_REFUSED(InvalidArgument, CMS::EncryptionFilter(CryptoPP::NullRNG(), {recipient}),
                 "NullRNG");
  EXPECT_REFUSED(InvalidArgument, CMS::EncryptionFilter(rng, {}), "1 to 1024 recipients, not 0");
  EXPECT_REFUSED(InvalidArgument, CMS::EncryptionFilter(rng, std::vector(1025, recipient)),
                 "not 1025");
  EXPECT_REFUSED(InvalidArgument, CMS::EncryptionFilter(rng, {certificate}), "CN=Signer",
                 "no KEM's key");
  EXPECT_REFUSED(InvalidArgument, CMS::EncryptionFilter(rng, {withKeyUsage(recipient, {3, 0x08})}),
                 "keyEncipherment");
}

TEST_F(Envelopes, AFaultOfTheRecipientIsNamed) {
  const auto expect = [&](const char* words, const std::function<void(Node&)>& alter) {
    Node message = sealed;
    alter(recipientOf(message));
    EXPECT_REFUSED(BERDecodeErr, decrypt(message.toDer()), words);
    return message;
  };
  expect("a recipient's version, 1", [](Node& fields) { fields[0] = Node::integer(1); });
  expect("must be 1088 bytes long", [](Node& fields) { fields[3].bytes.pop_back(); });
  expect("is not its algorithm's", [](Node& fields) { fields[5] = Node::integer(16); });
  expect("not AES key wrap", [](Node& fields) { fields[6][0] = aes(8, 32); });
  expect("length of an AES key", [](Node& fields) { fields[7].bytes.resize(48); });
  Node message =
      expect("1.2.3, not HKDF", [](Node& fields) { fields[4][0] = Node::oid({1, 2, 3}); });

  std::vector<Node>& recipients = message.message()[1].children;
  recipients.resize(CMS::MAX_RECIPIENTS - 1, Node::sequence({}));
  recipients.push_back(sealed.message()[1][0]);
  EXPECT_EQ(decrypt(message.toDer()), content);
  recipients.push_back(Node::sequence({}));
  EXPECT_REFUSED(BERDecodeErr, decrypt(message.toDer()), "more recipients than the limit of 1024");

  recipientOf(sealed)[7].bytes.back() ^= 1;
  EXPECT_REFUSED(NoMatchingRecipient, decrypt(sealed.toDer()), "or is damaged");
}

TEST_F(Envelopes, AFaultOfTheEnvelopeIsNamed) {
  const auto expect = [&](Node message, const char* words,
                          const std::function<void(Node&)>& alter) {
    alter(message);
    EXPECT_REFUSED(BERDecodeErr, decrypt(message.toDer(), true), words);
  };
  expect(sealed, "version, 1", [](Node& each) { each.message()[0] = Node::integer(1); });
  expect(sealed, "not AES-GCM", [](Node& each) { cipherOf(each)[0] = aes(7, 32); });
  expect(sealed, "key must be 16 bytes", [](Node& each) { cipherOf(each)[0] = aes(6, 16); });
  expect(sealed, "nonce must be 12", [](Node& each) { cipherOf(each)[1][0].bytes.pop_back(); });
  expect(sealed, "does not hold its", [](Node& each) { each.message()[2].erase(2); });
  const Node legacy = enveloped(content);
  expect(legacy, "not AES-CBC", [](Node& each) { cipherOf(each)[0] = aes(6, 32); });
  expect(legacy, "IV must be 16", [](Node& each) { cipherOf(each)[1].bytes.pop_back(); });
  expect(legacy, "whole number", [](Node& each) { ciphertextOf(each).pop_back(); });
  expect(legacy, "whole number", [](Node& each) { ciphertextOf(each).clear(); });

  for (const Node& message : {sealed, legacy}) {
    Node listed = message;
    Node& recipients = listed.message()[1];
    const auto read = [&](const Node& each) { decrypt(each.toDer(), true); };
    EXPECT_TRUE(refusesExtraFields(
        message, read, [&](const Node& node) { return node.toDer() == recipients.toDer(); }));
    for (Node* node : {&recipients[0][1], &recipients[0]}) {
      node->children.emplace_back();
      EXPECT_REFUSED(BERDecodeErr, read(listed), "unexpected data");
      node->children.pop_back();
    }
  }
}

TEST_F(Envelopes, EnvelopedDataIsReadOnlyOnRequestAndSaidToBeUnauthenticated) {
  EXPECT_REFUSED(InvalidCiphertext, decrypt(enveloped(content).toDer()), "unauthenticated");
  CMS::DecryptionOptions options;
  options.allowUnauthenticated = true;
  CMS::DecryptionFilter filter(kemKey, nullptr, options);
  through(filter, sealed.toDer());
  for (const std::size_t size : {0U, 1U, 15U, 16U, 17U, 65'535U, 65'536U, 131'073U}) {
    const Buffer plaintext = countingBytes(size);
    EXPECT_EQ(through(filter, enveloped(plaintext, 16 + 8 * (size % 3)).toDer()), plaintext);
    EXPECT_FALSE(filter.WasAuthenticated());
  }
}

TEST_F(Envelopes, WhatIsWrittenCannotBeTurnedIntoEnvelopedData) {
  Node message = enveloped(content);
  message.message()[1] = Node::from(encrypt(content)).message()[1];
  EXPECT_REFUSED(InvalidCiphertext, decrypt(message.toDer(), true), "sent as an AuthEnvelopedData");
  recipientOf(message).erase(6);
  EXPECT_REFUSED(NoMatchingRecipient, decrypt(message.toDer(), true), "is damaged");
}

TEST_F(Envelopes, NoPaddingIsToldFromAnother) {
  Node message = enveloped(countingBytes(12));  // It ends in 04 04 04 04.
  Buffer& iv = cipherOf(message)[1].bytes;
  const Buffer original = iv;
  for (unsigned change = 0; change < 256; ++change) {
    iv = original;
    iv[15] ^= static_cast<std::uint8_t>(change);
    const std::size_t size = decrypt(message.toDer(), true).size();
    EXPECT_EQ(size, (16 - (4 ^ change) % 16) % 16);
    iv[14] ^= 0x55;
    EXPECT_EQ(decrypt(message.toDer(), true).size(), size);
  }
}

}  // namespace
}  // namespace pqcpp::test
