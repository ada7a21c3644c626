//===- Bytes.h - Plain data as bytes, and back ------------------*- C++ -*-===//
//
// Every field in order: numbers as LEB128, and each string once, later by its
// number. Only the binary that wrote them reads them. JSON would take most of
// the time of a cached run.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_SUMMARY_BYTES_H
#define UEGC_SUMMARY_BYTES_H

#include "summary/Fields.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/LEB128.h"

namespace clang::uegc {

constexpr size_t LongestNumber = 10;

class ByteWriter {
public:
  explicit ByteWriter(std::string &Bytes) : Bytes(Bytes) {}
  template <typename... T> void operator()(const T &...X) { (write(X), ...); }

private:
  template <typename T> void write(const T &X) {
    if constexpr (std::is_same_v<T, StringRef>) {
      auto [Entry, IsNew] = Numbers.try_emplace(X, Numbers.size());
      write(Entry->second);
      if (IsNew) {
        write(X.size());
        Bytes += X;
      }
    } else if constexpr (std::is_scalar_v<T>) {
      uint8_t Number[LongestNumber];
      for (uint8_t Byte : ArrayRef(
               Number, llvm::encodeULEB128(static_cast<uint64_t>(X), Number)))
        Bytes.push_back(static_cast<char>(Byte));
    } else if constexpr (IsList<T>) {
      write(X.size());
      for (const auto &Element : X)
        write(Element);
    } else if constexpr (IsVariant<T>) {
      write(X.index());
      std::visit([&](const auto &Held) { write(Held); }, X);
    } else {
      const_cast<T &>(X).each(*this);
    }
  }

  std::string &Bytes;
  DenseMap<StringRef, size_t> Numbers;
};

/// Its strings point into the bytes, or are copied to \c Arena.
class ByteReader {
public:
  ByteReader(StringRef Bytes, llvm::BumpPtrAllocator *Arena)
      : Rest(Bytes), Arena(Arena) {}
  template <typename... T> void operator()(T &...X) { (read(X), ...); }
  bool succeeded() const { return !Problem && Rest.empty(); }

private:
  uint64_t number(uint64_t Largest) {
    // LLVM's decoder shifts too far on a longer number.
    unsigned Size = 0;
    uint64_t Value =
        Problem
            ? 0
            : llvm::decodeULEB128(Rest.bytes_begin(), &Size,
                                  Rest.take_front(LongestNumber).bytes_end(),
                                  &Problem);
    Rest = Rest.substr(Size);
    if (Value > Largest)
      Problem = "out of range";
    return Problem ? 0 : Value;
  }

  template <typename... T>
  static void choose(std::variant<T...> &X, size_t Index) {
    size_t Each = 0;
    ((Each++ == Index ? void(X.template emplace<T>()) : void()), ...);
  }

  template <typename T> void read(T &X) {
    if constexpr (std::is_same_v<T, StringRef>) {
      size_t Index = number(Strings.size());
      if (Index == Strings.size()) {
        size_t Size = number(Rest.size());
        StringRef Text = Rest.take_front(Size);
        Strings.push_back(Arena ? Text.copy(*Arena) : Text);
        Rest = Rest.substr(Size);
      }
      X = Strings[Index];
    } else if constexpr (std::is_enum_v<T>) {
      X = static_cast<T>(number(UINT8_MAX));
    } else if constexpr (IsVariant<T>) {
      choose(X, number(std::variant_size_v<T> - 1));
      std::visit([&](auto &Held) { read(Held); }, X);
    } else if constexpr (std::is_scalar_v<T>) {
      X = number(std::numeric_limits<T>::max());
    } else if constexpr (IsList<T>) {
      X.resize(number(Rest.size()));
      for (auto &Element : X)
        read(Element);
    } else {
      X.each(*this);
    }
  }

  StringRef Rest;
  llvm::BumpPtrAllocator *Arena;
  std::vector<StringRef> Strings;
  const char *Problem = nullptr;
};

template <typename T> std::string toBytes(const T &Value) {
  std::string Bytes;
  ByteWriter Out(Bytes);
  Out(Value);
  return Bytes;
}

/// Returns whether \p Bytes are whole.
template <typename T>
bool fromBytes(StringRef Bytes, T &Value,
               llvm::BumpPtrAllocator *Arena = nullptr) {
  ByteReader In(Bytes, Arena);
  In(Value);
  return In.succeeded();
}

} // namespace clang::uegc

#endif
