#include "intake/file_node.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <map>

#include "base/encoding.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "intake/names.hpp"
#include "model/submission.hpp"

namespace grader::intake {
namespace {

constexpr Bytes largest_record = mib(64);

// It outlives its folder, so not even a kill leaves it behind.
Descriptor nameless_file() {
    const ScratchFolder folder;
    const fs::path path = folder.path() / "spool";
    Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!file) throw_errno("make a scratch file");
    return file;
}

[[noreturn]] void fail_item(const Item& item, const std::string& cause) {
    throw InputError({item.name}, cause, "Check its permissions.");
}

Descriptor open_on_disk(const Item& item) {
    Descriptor file(open(item.path.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
    if (!file) fail_item(item, "it cannot be read: " + std::generic_category().message(errno));
    return file;
}

Descriptor open_archive(const Item& item) {
    if (!item.path.empty()) return open_on_disk(item);
    Descriptor copy = nameless_file();
    for (std::uint64_t done = 0; done < item.size.count; done += mib(1).count)
        copy.write_all(read_item(item, mib(1), done), "a scratch file");
    lseek(copy.get(), 0, SEEK_SET);
    return copy;
}

class ArchiveUnpacker {
public:
    ArchiveUnpacker(const Item& archive, ArchiveLimits& budget)
        : budget_(budget), reader_(open_archive(archive), archive.name, budget) {}

    std::shared_ptr<std::vector<Item>> run() {
        while (const std::optional<ArchiveEntry> entry = reader_.next()) {
            --budget_.entries;
            add(*entry);
        }
        for (const auto& [path, items] : folders_)
            std::ranges::stable_sort(*items, {}, &Item::name);
        return folders_.at("");
    }

private:
    void add(const ArchiveEntry& entry) {
        if (entry.name.empty()) return;
        std::vector<std::string> parts = split(entry.name, '/');
        if (entry.escapes) {
            // It is held against the folder that it tries to leave.
            const auto up = std::ranges::find(parts, "..");
            parts.erase(up == parts.end() || parts[0].empty() ? parts.begin() : up, parts.end());
            return add_unsafe(parts, entry, "is a path that leads out of the archive");
        }
        if (parts.size() > 2 * deepest_folder)
            return add_unsafe(parts, entry, "is nested too deep");
        if (entry.kind == ArchiveEntry::Kind::folder) {
            folder(parts);
            return;
        }
        const bool in_git = std::ranges::count(parts, ".git") > 0;
        const bool in_litter = std::ranges::any_of(parts, is_litter);
        Item item{.name = parts.back(), .size = entry.size};
        parts.pop_back();
        if (entry.kind != ArchiveEntry::Kind::file) {
            item.kind = Item::Kind::link;
        } else if (entry.encrypted) {
            mark_damaged(item, "is protected by a password");
        } else if (in_git) {
            keep(item, largest_record);
        } else if (!in_litter) {
            keep_if_needed(item);
        }
        folder(parts).push_back(std::move(item));
    }

    void add_unsafe(std::vector<std::string> parts, const ArchiveEntry& entry, const char* why) {
        parts.resize(std::min(parts.size(), deepest_folder));
        folder(parts).push_back(
            {.name = shorten(entry.name, 200), .kind = Item::Kind::unsafe, .problem = why});
    }

    void keep_if_needed(Item& item) {
        if (is_archive_name(item.name)) return keep(item, largest_inner_archive);
        if (item.name == "submission_metadata.yml") return keep(item, largest_record);
        // A source that is merely too large is refused for its size, as it is on disk.
        if (item.size > largest_source && item.size <= largest_submission) return;
        // Any small file may be #included, or be an LMS's record of the others.
        if (is_code_name(item.name) || item.size <= largest_source) keep(item, largest_submission);
    }

    void keep(Item& item, Bytes most) {
        if (item.size > most) return mark_damaged(item, "unpacks to more than " + to_string(most));
        item.offset = spooled_;
        try {
            reader_.stream([&](std::string_view piece) {
                if (spooled_ - item.offset + piece.size() > most.count)
                    throw InputError({item.name}, "it is larger than the archive says");
                spool_->write_all(piece, "a scratch file");
                spooled_ += piece.size();
                budget_.unpacked.count -=
                    std::min<std::uint64_t>(budget_.unpacked.count, piece.size());
            });
        } catch (const InputError&) {
            // If the rest of the archive is lost too, the next entry says so.
            return mark_damaged(item, "is damaged");
        }
        item.size = {spooled_ - item.offset};
        item.spool = spool_;
    }

    static void mark_damaged(Item& item, std::string problem) {
        item.kind = Item::Kind::damaged;
        item.problem = std::move(problem);
    }

    std::vector<Item>& folder(const std::vector<std::string>& parts) {
        std::string path;
        std::vector<Item>* items = folders_.at(path).get();
        for (const std::string& part : parts) {
            path += "/" + part;
            std::shared_ptr<std::vector<Item>>& inner = folders_[path];
            if (!inner) {
                inner = std::make_shared<std::vector<Item>>();
                items->push_back({.name = part, .kind = Item::Kind::folder, .children = inner});
            }
            items = inner.get();
        }
        return *items;
    }

    ArchiveLimits& budget_;
    ArchiveReader reader_;
    std::shared_ptr<Descriptor> spool_ = std::make_shared<Descriptor>(nameless_file());
    std::uint64_t spooled_ = 0;
    std::map<std::string, std::shared_ptr<std::vector<Item>>> folders_{
        {"", std::make_shared<std::vector<Item>>()}};
};

}  // namespace

Item item_at(const fs::path& path) {
    Item item{.name = to_nfc(decode_text(path.filename().native())), .path = path};
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (fs::is_regular_file(status)) item.size = {fs::file_size(path, error)};
    if (error) {
        item.kind = Item::Kind::damaged;
        item.problem = "cannot be read: " + error.message();
    } else if (!fs::is_regular_file(status)) {
        item.kind = fs::is_directory(status) ? Item::Kind::folder : Item::Kind::link;
    }
    return item;
}

std::vector<Item> items_in(const Item& folder) {
    if (folder.children) return *folder.children;
    std::vector<Item> items;
    if (!folder.is_folder()) return items;
    std::error_code error;
    for (fs::directory_iterator it(folder.path, error), end; !error && it != end;
         it.increment(error))
        items.push_back(item_at(it->path()));
    if (error) fail_item(folder, "it cannot be listed: " + error.message());
    std::ranges::sort(items, {}, [](const Item& item) { return std::tie(item.name, item.path); });
    return items;
}

std::optional<Item> item_in(const Item& folder, std::string_view name) {
    if (!folder.is_folder() || name.empty() || name == "..") return std::nullopt;
    if (folder.children) {
        const auto found = std::ranges::find(*folder.children, name, &Item::name);
        return found == folder.children->end() ? std::nullopt : std::optional(*found);
    }
    Item item = item_at(folder.path / name);
    return item.kind == Item::Kind::damaged ? std::nullopt : std::optional(std::move(item));
}

std::string read_item(const Item& file, Bytes most, std::uint64_t offset) {
    if (file.kind != Item::Kind::file || (file.path.empty() && !file.spool))
        throw InputError({file.name}, "it cannot be read");
    most.count = std::min(most.count, file.size.count - std::min(offset, file.size.count));
    return file.spool ? file.spool->read_at(file.offset + offset, most)
                      : open_on_disk(file).read_at(offset, most);
}

Item unpack(const Item& archive, ArchiveLimits& budget) {
    return {.name = std::string(stem_of(archive.name)),
            .kind = Item::Kind::folder,
            .children = ArchiveUnpacker(archive, budget).run()};
}

}  // namespace grader::intake
