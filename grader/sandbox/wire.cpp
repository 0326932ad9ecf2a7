#include "sandbox/wire.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <type_traits>

#include "base/errors.hpp"

namespace grader::sandbox {
namespace {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

struct Packer {
    std::string bytes;

    template <Plain T>
    void field(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    void field(const std::string& text) {
        field(text.size());
        bytes += text;
    }
    void field(const std::filesystem::path& path) { field(path.native()); }
    template <class T>
    void field(const std::vector<T>& list) {
        field(list.size());
        for (const T& item : list) field(item);
    }
    template <class T>
    bool is_present(const std::optional<T>& value) {
        field(value.has_value());
        return value.has_value();
    }
};

struct Unpacker {
    std::string_view bytes;

    template <Plain T>
    void field(T& value) {
        std::memcpy(&value, bytes.data(), sizeof value);
        bytes.remove_prefix(sizeof value);
    }
    void field(std::string& text) {
        text = bytes.substr(0, take_size());
        bytes.remove_prefix(text.size());
    }
    void field(std::filesystem::path& path) {
        std::string text;
        field(text);
        path = text;
    }
    template <class T>
    void field(std::vector<T>& list) {
        list.resize(take_size());
        for (T& item : list) field(item);
    }
    template <class T>
    bool is_present(std::optional<T>& value) {
        bool present = false;
        field(present);
        if (present) value.emplace();
        return present;
    }
    std::size_t take_size() {
        std::size_t size = 0;
        field(size);
        return size;
    }
};

void command_fields(auto& codec, auto& command) {
    codec.field(command.arguments);
    codec.field(command.folder);
    codec.field(command.readable);
    codec.field(command.environment);
    codec.field(command.limits);
    codec.field(command.overtime);
    codec.field(command.role);
    codec.field(command.channel);
    codec.field(command.may_fork);
    codec.field(command.subfolder);
}

void request_fields(auto& codec, auto& request) {
    command_fields(codec, request.command);
    codec.field(request.mechanisms);
    if (!codec.is_present(request.interactor)) return;
    command_fields(codec, request.interactor->command);
    codec.field(request.interactor->rejections);
    codec.field(request.interactor->words_of_score);
}

void reply_fields(auto& codec, auto& reply) {
    codec.field(reply.usage);
    codec.field(reply.log);
    codec.field(reply.setup_error);
    codec.field(reply.interactor_usage);
    codec.field(reply.interactor_log);
}

using FilePair = std::array<int, 2>;

// A packet with room for two descriptors beside its bytes.
struct Packet {
    explicit Packet(std::string& bytes) : part{bytes.data(), bytes.size()} {
        header.msg_iov = &part;
        header.msg_iovlen = 1;
        header.msg_control = control.data();
        header.msg_controllen = control.size();
    }

    iovec part;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(FilePair))> control{};
    msghdr header{};
};

std::optional<std::string> receive_packet(int socket, FilePair& files) {
    ssize_t size = 0;
    do {
        size = recv(socket, nullptr, 0, MSG_PEEK | MSG_TRUNC);
    } while (size < 0 && errno == EINTR);
    if (size <= 0) return std::nullopt;
    std::string bytes(static_cast<std::size_t>(size), '\0');
    Packet packet(bytes);
    if (recvmsg(socket, &packet.header, MSG_CMSG_CLOEXEC) != size) return std::nullopt;
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&packet.header)) {
        std::memcpy(files.data(), CMSG_DATA(rights), sizeof files);
    }
    return bytes;
}

}  // namespace

void send_job(int socket, const Request& request, const Descriptor& input,
              const Descriptor& output) {
    Packer packer;
    request_fields(packer, request);
    Packet packet(packer.bytes);
    const FilePair files = {input.get(), output.get()};
    auto* rights = reinterpret_cast<cmsghdr*>(packet.control.data());
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof files);
    std::memcpy(CMSG_DATA(rights), files.data(), sizeof files);
    if (sendmsg(socket, &packet.header, MSG_NOSIGNAL) < 0) throw_errno("reach the supervisor");
}

void send_reply(int socket, const Reply& reply) {
    Packer packer;
    reply_fields(packer, reply);
    if (send(socket, packer.bytes.data(), packer.bytes.size(), MSG_NOSIGNAL) < 0) {
        throw_errno("reach the grader");
    }
}

std::optional<Job> receive_job(int socket) {
    FilePair files = {-1, -1};
    const std::optional<std::string> bytes = receive_packet(socket, files);
    if (!bytes) return std::nullopt;
    Job job{{}, Descriptor(files[0]), Descriptor(files[1])};
    Unpacker unpacker{*bytes};
    request_fields(unpacker, job.request);
    return job;
}

std::optional<Reply> receive_reply(int socket) {
    FilePair none{};
    const std::optional<std::string> bytes = receive_packet(socket, none);
    if (!bytes) return std::nullopt;
    Reply reply;
    Unpacker unpacker{*bytes};
    reply_fields(unpacker, reply);
    return reply;
}

}  // namespace grader::sandbox
