// A request and its answer as plain values, so that the routes need no HTTP library.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace grader::http {

struct HttpRequest {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    std::string host;
    std::optional<std::string> origin;
    std::string body;
};

struct HttpResponse {
    int status = 200;
    std::string type;
    std::string body;
    std::map<std::string, std::string> headers;
};

}  // namespace grader::http
