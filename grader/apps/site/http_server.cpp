#include "apps/site/http_server.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <chrono>

#include "base/errors.hpp"
#include "base/units.hpp"

namespace grader::site {
namespace {

http::HttpRequest plain_request(const httplib::Request& request) {
    http::HttpRequest plain{.method = request.method,
                            .path = request.path,
                            .query = {request.params.begin(), request.params.end()},
                            .host = request.get_header_value("Host"),
                            .body = request.body};
    if (request.has_header("Origin")) plain.origin = request.get_header_value("Origin");
    return plain;
}

}  // namespace

HttpServer::HttpServer(int port) : port_(port) {
    // By default it sets SO_REUSEPORT, and would share a port that is in use.
    server_.set_socket_options([](int socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    server_.set_tcp_nodelay(true);
    server_.set_payload_max_length(mib(1).count);
    server_.set_keep_alive_timeout(1);  // An idle connection holds a thread, and delays the end.
    server_.set_keep_alive_max_count(1000);

    constexpr const char* loopback = "127.0.0.1";
    if (port == 0) port_ = server_.bind_to_any_port(loopback);
    if (port == 0 ? port_ > 0 : server_.bind_to_port(loopback, port)) return;
    throw InputError({},
                     errno == EADDRINUSE ? fmt::format("port {} is in use", port)
                                         : fmt::format("cannot listen on port {}: {}", port,
                                                       std::generic_category().message(errno)),
                     "Choose another --port, or leave it out to get a free one.");
}

HttpServer::~HttpServer() {
    if (!serving_.valid()) return;
    // It cannot be stopped before it has started, nor twice.
    while (!server_.is_running()) {
        if (serving_.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready) return;
    }
    server_.stop();
    serving_.wait();
}

void HttpServer::start(std::function<http::HttpResponse(const http::HttpRequest&)> handler) {
    const auto serve = [handler = std::move(handler)](const httplib::Request& request,
                                                      httplib::Response& response) {
        const http::HttpResponse answer = handler(plain_request(request));
        // On loopback, compressing takes far longer than sending. There is no setting for it.
        const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
        response.status = answer.status;
        // NOLINTBEGIN(readability-redundant-string-cstr): older releases take no std::string.
        for (const auto& [name, value] : answer.headers) response.set_header(name.c_str(), value);
        response.set_content(answer.body, answer.type.c_str());
        // NOLINTEND(readability-redundant-string-cstr)
    };
    // A pattern such as .* would overflow std::regex's stack on a long address.
    server_.Get("/[a-z]{0,20}", serve).Post("/[a-z]{0,20}", serve);
    serving_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
}

}  // namespace grader::site
