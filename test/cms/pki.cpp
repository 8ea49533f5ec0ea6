#include "test/cms/pki.h"

#include <algorithm>

namespace pqcpp::test {

std::optional<PQC::Scheme> schemeIfBuilt(const std::string& name) {
  for (const PQC::Scheme& each : PQC::Scheme::All()) {
    if (each.Name() == name) return each;
  }
  return std::nullopt;
}

Buffer bufferOf(std::string_view text) { return {text.begin(), text.end()}; }

Buffer through(CryptoPP::Filter&& filter, const Buffer& input, std::size_t pieceBytes) {
  Buffer output;
  filter.Detach(new CryptoPP::VectorSink(output));
  try {
    for (std::size_t done = 0; done < input.size(); done += pieceBytes)
      filter.Put(&input[done], std::min(pieceBytes, input.size() - done));
    filter.MessageEnd();
  } catch (...) {
    EXPECT_EQ(output.size(), 0U) << "bytes were released before a failure";
    throw;
  }
  return output;
}

testing::AssertionResult refusesExtraFields(Node message,
                                            const std::function<void(const Node&)>& read,
                                            const std::function<bool(const Node&)>& isOpen) {
  std::string accepted;
  const std::function<void(Node&, const std::string&)> visit = [&](Node& node,
                                                                   const std::string& path) {
    if (!node.isConstructed() || isOpen(node)) return;
    node.children.insert(node.children.end(), 2, Node{});  // One may pass for parameters.
    if (!throwsWith<BERDecodeErr>([&] { read(message); }, {})) accepted += " " + path;
    node.children.resize(node.children.size() - 2);
    for (std::size_t i = 0; i < node.children.size(); ++i)
      visit(node[i], path + "/" + std::to_string(i));
  };
  visit(message, "");
  if (accepted.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "fields were taken in" << accepted;
}

PKIX::Certificate CmsTest::issue(const std::string& name, const PQC::PublicKeyBase& key,
                                 const PKIX::Profile& profile) {
  return PKIX::Issue(rng, rootKey, root, PKIX::Name::FromString(name), key, profile);
}

PKIX::Certificate CmsTest::withKeyUsage(const PKIX::Certificate& original,
                                        const Buffer& bitString) {
  Node altered = Node::from(original.ToDER());
  for (Node& extension : altered[0].children.back()[0].children) {
    if (extension[0].bytes == Node::oid({2, 5, 29, 15}).bytes)
      extension.children.back().bytes = Node{0x03, bitString}.toDer();
  }
  return reissued(altered);
}

PKIX::Certificate CmsTest::reissued(Node altered) {
  altered[2].bytes = concat({Buffer(1), rootKey.Sign(rng, altered[0].toDer())});
  return PKIX::Certificate::FromDER(altered.toDer());
}

Buffer CmsTest::sign(const Buffer& bytes, bool attach, bool signedAttributes) {
  CMS::SigningOptions options;
  options.attach = attach;
  options.signedAttributes = signedAttributes;
  return through(CMS::SigningFilter(rng, signer, certificate, nullptr, options), bytes);
}

Buffer CmsTest::verify(const Buffer& message) const {
  return through(CMS::VerificationFilter({root}), message);
}

Buffer CmsTest::verify(const Buffer& signature, const Buffer& bytes) const {
  return through(CMS::VerificationFilter({root}, signature), bytes);
}

Buffer CmsTest::encrypt(const Buffer& bytes, CMS::Format format) {
  CMS::EncryptionOptions options;
  options.format = format;
  return through(CMS::EncryptionFilter(rng, {recipient}, nullptr, options), bytes);
}

Buffer CmsTest::decrypt(const Buffer& message, bool allowUnauthenticated) const {
  CMS::DecryptionOptions options;
  options.allowUnauthenticated = allowUnauthenticated;
  return through(CMS::DecryptionFilter(kemKey, nullptr, options), message);
}

}  // namespace pqcpp::test
