#include "test/cms/tree.h"

#include <cryptopp/queue.h>

namespace pqcpp::test {
namespace {

Node readNode(CryptoPP::BufferedTransformation& source) {
  Node node;
  source.Peek(node.tag);
  CryptoPP::BERGeneralDecoder contents(source, node.tag);
  if (node.isConstructed()) {
    while (!contents.EndReached()) node.children.push_back(readNode(contents));
  } else {
    node.bytes.resize(static_cast<std::size_t>(contents.RemainingLength()));
    if (!node.bytes.empty()) contents.Get(node.bytes.data(), node.bytes.size());
  }
  contents.MessageEnd();
  return node;
}

Buffer withPaddedLength(std::uint8_t tag, const Buffer& contents) {
  Buffer header{tag, 0x85, 0, 0, 0, 0, 0};
  CryptoPP::PutWord(false, CryptoPP::BIG_ENDIAN_ORDER, &header[3],
                    static_cast<CryptoPP::word32>(contents.size()));
  return concat({header, contents});
}

}  // namespace

Node Node::from(PQC::ByteView encoding) {
  CryptoPP::ArraySource source(encoding.data(), encoding.size(), true);
  return readNode(source);
}

Node Node::oid(std::initializer_list<std::uint32_t> arcs) {
  CryptoPP::OID object;
  for (const std::uint32_t arc : arcs) object += arc;
  CryptoPP::ByteQueue encoding;
  object.DEREncode(encoding);
  return readNode(encoding);
}

Buffer Node::toDer() const {
  Buffer contents = bytes;
  for (const Node& child : children) {
    const Buffer encoding = child.toDer();
    contents.insert(contents.end(), encoding.begin(), encoding.end());
  }
  Buffer header{tag};
  CryptoPP::VectorSink sink(header);
  CryptoPP::DERLengthEncode(sink, contents.size());
  return concat({header, contents});
}

Buffer Node::toBer() const {
  if (tag == 0x04) {
    const auto middle = bytes.begin() + static_cast<std::ptrdiff_t>(bytes.size() / 2);
    return concat({fromHex("2480"), octets({bytes.begin(), middle}).toDer(), fromHex("0400"),
                   withPaddedLength(0x24, octets({middle, bytes.end()}).toDer()), fromHex("0000")});
  }
  if (!isConstructed()) return withPaddedLength(tag, bytes);
  Buffer encoding{tag, 0x80};
  for (const Node& child : children) encoding = concat({encoding, child.toBer()});
  return concat({encoding, fromHex("0000")});
}

}  // namespace pqcpp::test
