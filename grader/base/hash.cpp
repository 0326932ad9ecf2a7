#include "base/hash.hpp"

#include <sodium.h>

#include <array>

#include "base/errors.hpp"

namespace grader {
namespace {

class Hasher {
public:
    Hasher() {
        static const int status = sodium_init();  // Picks the fastest code for this CPU.
        if (status < 0) throw Fault(FaultKind::system, "cannot start libsodium");
        crypto_generichash_init(&state_, nullptr, 0, crypto_generichash_BYTES);
    }

    void add(std::string_view bytes) {
        crypto_generichash_update(&state_, reinterpret_cast<const unsigned char*>(bytes.data()),
                                  bytes.size());
    }

    Digest finish() {
        std::array<unsigned char, crypto_generichash_BYTES> raw{};
        crypto_generichash_final(&state_, raw.data(), raw.size());
        std::array<char, 2 * crypto_generichash_BYTES + 1> hex{};
        return sodium_bin2hex(hex.data(), hex.size(), raw.data(), raw.size());
    }

private:
    crypto_generichash_state state_{};
};

}  // namespace

Digest hash_of(std::string_view bytes) {
    Hasher hasher;
    hasher.add(bytes);
    return hasher.finish();
}

Digest hash_of(const Descriptor& file) {
    constexpr Bytes block = kib(64);
    Hasher hasher;
    const Bytes size = file.size();
    for (std::uint64_t at = 0; at < size.count; at += block.count) {
        hasher.add(file.read_at(at, block));
    }
    return hasher.finish();
}

Digest hash_of_parts(const std::vector<std::string>& parts) {
    Hasher hasher;
    for (const std::string& part : parts) {
        hasher.add(std::to_string(part.size()) + ":");
        hasher.add(part);
    }
    return hasher.finish();
}

}  // namespace grader
