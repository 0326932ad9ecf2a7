// A small HTTP server on loopback, in a library that `review` alone loads.
//
// cpp-httplib brings OpenSSL and Brotli. Linked into the grader, they would be in every handout,
// and take Classroom 50's bundle over its size limit.
#pragma once

#include <functional>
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

/// Called on several threads.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

class HttpServer {
public:
    /// Stops serving, and waits for the requests that have begun.
    virtual ~HttpServer() = default;

    /// On 127.0.0.1. 0 asks for any free port. Returns the port, or -1 with errno set.
    virtual int bind(int port) = 0;
    /// Serves in the background.
    virtual void start(HttpHandler handler) = 0;
};

}  // namespace grader::http

/// The library's one export. The caller owns the server.
extern "C" grader::http::HttpServer* grader_new_http_server();
