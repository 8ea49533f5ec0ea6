// A signer's signed attributes (RFC 5652, sections 5.4 and 11, and RFC 6211).
#pragma once

#include <optional>

#include "protocols/cms/fields.h"

namespace pqcpp::cms {

/// Views of those that are understood. Others are signed, and mean nothing here.
struct SignedAttributes {
  struct Algorithms {
    AlgorithmIdentifier digest;
    Bytes signatureOid;
  };

  Bytes contents;  ///< Of the whole SET.
  Bytes contentType;
  Bytes messageDigest;
  std::optional<Algorithms> algorithms;
};

/// Throws encoding::Error.
SignedAttributes readAttributes(Bytes contents);

/// The SET that is signed, for content of the type data. The algorithms are whole elements.
Blob encodeAttributes(Bytes messageDigest, Bytes digestAlgorithm, Bytes signatureAlgorithm);

/// A signature does not tell whether it is of content or of attributes. So a message's attributes
/// could be passed off as content without any, and the reverse. This finds such content.
class AttributeLookalike {
 public:
  void put(Bytes content);
  [[nodiscard]] bool isFound() const;

 private:
  Blob start_;
};

}  // namespace pqcpp::cms
