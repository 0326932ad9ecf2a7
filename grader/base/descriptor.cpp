#include "base/descriptor.hpp"

#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/errors.hpp"

namespace grader {

Descriptor::~Descriptor() {
    if (fd_ >= 0) close(fd_);
}

Descriptor Descriptor::in_memory(std::string_view content) {
    Descriptor file(memfd_create("grader", MFD_CLOEXEC));
    if (!file) throw_errno("make a file in memory");
    if (!content.empty()) {
        file.write_all(content, "a file in memory");
        lseek(file.get(), 0, SEEK_SET);
    }
    return file;
}

Bytes Descriptor::size() const {
    struct stat status {};
    if (fstat(fd_, &status) != 0) throw_errno("measure a file");
    return {static_cast<std::uint64_t>(status.st_size)};
}

std::string Descriptor::read_at(std::uint64_t offset, Bytes most) const {
    const std::uint64_t end = size().count;
    std::string bytes(std::min(most.count, end - std::min(offset, end)), '\0');
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t count = pread(fd_, bytes.data() + filled, bytes.size() - filled,
                                    static_cast<off_t>(offset + filled));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) throw_errno("read a file");
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
    bytes.resize(filled);
    return bytes;
}

Descriptor Descriptor::copy_in_memory() const {
    Descriptor copy = in_memory();
    copy.write_copy_of(*this, "a file in memory");
    lseek(copy.get(), 0, SEEK_SET);
    return copy;
}

void Descriptor::write_all(std::string_view bytes, const std::string& what) const {
    while (!bytes.empty()) {
        const ssize_t count = write(fd_, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) throw_errno("write " + what);
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void Descriptor::write_copy_of(const Descriptor& source, const std::string& what) const {
    off_t offset = 0;
    for (ssize_t count = 1; count != 0;) {
        count = sendfile(fd_, source.get(), &offset, gib(1).count);
        if (count < 0 && errno != EINTR) throw_errno("write " + what);
    }
}

}  // namespace grader
