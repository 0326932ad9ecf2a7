// A small HTTP server on loopback.
#pragma once

#include <httplib.h>

#include <functional>
#include <future>

#include "apps/review/http.hpp"

namespace grader::site {

class HttpServer {
public:
    /// Takes the port on 127.0.0.1, or any free one for 0. Throws InputError if it cannot.
    explicit HttpServer(int port);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    /// Stops serving, and waits for the requests that have begun.
    ~HttpServer();

    int port() const { return port_; }
    /// Serves in the background, calling `handler` on several threads.
    void start(std::function<http::HttpResponse(const http::HttpRequest&)> handler);

private:
    httplib::Server server_;
    std::future<void> serving_;
    int port_;
};

}  // namespace grader::site
