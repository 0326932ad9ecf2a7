#include "store/blob.hpp"

namespace grader::store {

Blob::Blob(std::string bytes)
    : bytes_(std::move(bytes)), digest_(hash_of(bytes_)), size_{bytes_.size()} {}

Blob Blob::of_file(const fs::path& path) {
    const Descriptor file = open_file(path);
    Blob blob;
    blob.path_ = path;
    blob.digest_ = hash_of(file);
    blob.size_ = file.size();
    return blob;
}

std::string Blob::read() const {
    return path_.empty() ? bytes_ : read_file(path_);
}

Descriptor Blob::open() const {
    return path_.empty() ? Descriptor::in_memory(bytes_) : open_file(path_);
}

Descriptor Blob::open_copy() const {
    return path_.empty() ? open() : open().copy_in_memory();
}

}  // namespace grader::store
