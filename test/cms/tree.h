// A message as a tree that a test can alter, and then write in DER or in BER.
#pragma once

#include <cryptopp/asn.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <vector>

#include "test/support/support.h"

namespace pqcpp::test {

struct Node {
  std::uint8_t tag = 0x05;
  Buffer bytes{};                ///< If it is primitive.
  std::vector<Node> children{};  ///< If it is constructed.

  /// From well-formed DER.
  static Node from(PQC::ByteView encoding);
  static Node oid(std::initializer_list<std::uint32_t> arcs);
  static Node integer(std::uint8_t value) { return {0x02, {value}}; }
  static Node octets(Buffer bytes) { return {0x04, std::move(bytes)}; }
  static Node of(std::uint8_t tag, std::vector<Node> children) {
    return {tag, {}, std::move(children)};
  }
  static Node sequence(std::vector<Node> children) { return of(0x30, std::move(children)); }

  [[nodiscard]] bool isConstructed() const { return (tag & 0x20) != 0; }
  Node& operator[](std::size_t index) { return children.at(index); }
  void insert(std::ptrdiff_t index, const Node& child) {
    children.insert(children.begin() + index, child);
  }
  void erase(std::ptrdiff_t index) { children.erase(children.begin() + index); }
  /// Of a ContentInfo: its SignedData or its envelope.
  Node& message() { return (*this)[1][0]; }

  [[nodiscard]] Buffer toDer() const;
  /// With indefinite or padded lengths, and OCTET STRINGs in nested parts.
  [[nodiscard]] Buffer toBer() const;
};

}  // namespace pqcpp::test
