/// \file
/// \brief Views of byte buffers that carry their length.
#pragma once

#include <cryptopp/cryptlib.h>

#include <cstddef>
#include <iterator>
#include <string_view>
#include <type_traits>
#include <utility>

namespace CryptoPP::PQC {
namespace detail {

template <class T, class U = std::remove_const_t<T>>
inline constexpr bool isByte = std::is_same_v<U, unsigned char> || std::is_same_v<U, char> ||
                               std::is_same_v<U, signed char> || std::is_same_v<U, std::byte>;

/// Whether a view of ELEMENT may point at T.
template <class ELEMENT, class T>
inline constexpr bool isViewable = isByte<T> && (std::is_const_v<ELEMENT> || !std::is_const_v<T>);

template <class BUFFER>
using ElementOf = std::remove_pointer_t<decltype(std::data(std::declval<BUFFER&>()))>;

template <class BUFFER, class T>
inline constexpr bool mayBeLiteral =
    std::is_array_v<std::remove_reference_t<BUFFER>> && std::is_same_v<T, const char>;

}  // namespace detail

/// \brief A pointer and a length. It owns nothing.
/// \details Converts from arrays, std::array, std::string, std::string_view, std::vector,
///  std::span, SecByteBlock and <tt>{pointer, length}</tt>. A string literal does not convert,
///  because its terminator would count as data: wrap it in std::string_view.
template <class ELEMENT>
class BasicByteView {
 public:
  constexpr BasicByteView() = default;

  /// \throw InvalidArgument if the pointer is null and the length is not zero
  template <class T, std::enable_if_t<detail::isViewable<ELEMENT, T>, int> = 0>
  BasicByteView(T* pointer, std::size_t length)
      : m_data(reinterpret_cast<ELEMENT*>(pointer)), m_size(length) {
    if (pointer == nullptr && length != 0) {
      throw InvalidArgument("a buffer has a null pointer and a length other than zero");
    }
  }

  /// \brief Empty: \p length must be zero.
  BasicByteView(std::nullptr_t, std::size_t length)
      : BasicByteView(static_cast<ELEMENT*>(nullptr), length) {}

  /// \brief All of a container or an array.
  template <
      class BUFFER, class T = detail::ElementOf<BUFFER>,
      std::enable_if_t<detail::isViewable<ELEMENT, T> && !detail::mayBeLiteral<BUFFER, T>, int> = 0>
  BasicByteView(BUFFER&& buffer)  // NOLINT(*-explicit-*, *-forwarding-reference-overload)
      : BasicByteView(std::data(buffer), std::size(buffer)) {}

  /// \brief The first byte. It may be null if there is none.
  [[nodiscard]] constexpr ELEMENT* data() const { return m_data; }
  /// \brief The length in bytes.
  [[nodiscard]] constexpr std::size_t size() const { return m_size; }
  /// \brief The same as data().
  [[nodiscard]] constexpr ELEMENT* begin() const { return m_data; }
  /// \brief Just past the last byte.
  [[nodiscard]] constexpr ELEMENT* end() const { return m_data + m_size; }

 private:
  ELEMENT* m_data = nullptr;
  std::size_t m_size = 0;
};

/// \brief An input buffer.
using ByteView = BasicByteView<const byte>;

/// \brief An output buffer.
using MutableByteView = BasicByteView<byte>;

namespace detail {

/// An array of char that can be written to is a buffer, and all of it counts.
template <class TEXT>
using IfCString = std::enable_if_t<
    std::is_convertible_v<TEXT, const char*> && !std::is_convertible_v<TEXT, ByteView>, int>;

/// Null is empty. An array loses only its last character, and only if that is a terminator.
template <class TEXT>
std::string_view textOf(const TEXT& text) {
  if constexpr (std::is_array_v<TEXT>) {
    return {text, std::size(text) - (text[std::size(text) - 1] == '\0' ? 1 : 0)};
  } else {
    const char* const pointer = text;
    return pointer == nullptr ? std::string_view() : pointer;
  }
}

}  // namespace detail

}  // namespace CryptoPP::PQC
