// The names that Canvas, Moodle and Blackboard give to what students upload.
#pragma once

#include "intake/download.hpp"
#include "intake/item.hpp"

namespace grader::intake {

enum class Lms { canvas, moodle, blackboard };

struct Upload {
    HandIn from;
    Item item;                // Under the name that it was uploaded with.
    std::int64_t serial = 0;  // Canvas's number for the file; a later one is higher.
    bool is_work = true;      // Not so a receipt.
};

struct LmsListing {
    Lms lms = Lms::canvas;
    std::vector<Upload> uploads;
    std::vector<Item> rest;  // Not named in its manner.
};

/// As the system whose names fit the most items; absent if none fits any.
std::optional<LmsListing> read_as_lms(const std::vector<Item>& items);

std::string name_of_lms(Lms lms);

/// One student's uploads, without what a later one replaced and with Canvas's renames undone.
/// Says what it did in `delivery`.
std::vector<Item> latest_attempt(Lms lms, const std::vector<Upload>& uploads,
                                 const std::vector<AssignedExercise>& exercises,
                                 Delivery& delivery);

}  // namespace grader::intake
