#include "apps/http/http_server.hpp"

#include <httplib.h>

#include <chrono>
#include <future>

namespace grader::http {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t largest_request = 1U << 20U;

HttpRequest plain_request(const httplib::Request& request) {
    HttpRequest plain{.method = request.method,
                      .path = request.path,
                      .query = {request.params.begin(), request.params.end()},
                      .host = request.get_header_value("Host"),
                      .body = request.body};
    if (request.has_header("Origin")) plain.origin = request.get_header_value("Origin");
    return plain;
}

class LoopbackServer final : public HttpServer {
public:
    LoopbackServer() {
        // By default it sets SO_REUSEPORT, and would share a port that is in use.
        server_.set_socket_options([](int socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        server_.set_tcp_nodelay(true);
        server_.set_payload_max_length(largest_request);
        server_.set_keep_alive_timeout(
            1);  // An idle connection holds a thread, and delays the end.
        server_.set_keep_alive_max_count(1000);
    }
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;

    ~LoopbackServer() override {
        if (!serving_.valid()) return;
        // It cannot be stopped before it has started, nor twice.
        const auto has_ended = [&] {
            return serving_.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready;
        };
        while (!server_.is_running()) {
            if (has_ended()) return;
        }
        server_.stop();
        serving_.wait();
    }

    int bind(int port) override {
        if (port == 0) return server_.bind_to_any_port(loopback);
        return server_.bind_to_port(loopback, port) ? port : -1;
    }

    void start(HttpHandler handler) override {
        const auto serve = [handler = std::move(handler)](const httplib::Request& request,
                                                          httplib::Response& response) {
            const HttpResponse answer = handler(plain_request(request));
            // On loopback, compressing takes far longer than sending. There is no setting for it.
            const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
            response.status = answer.status;
            // NOLINTBEGIN(readability-redundant-string-cstr): older releases take no std::string.
            for (const auto& [name, value] : answer.headers)
                response.set_header(name.c_str(), value);
            response.set_content(answer.body, answer.type.c_str());
            // NOLINTEND(readability-redundant-string-cstr)
        };
        // A pattern such as .* would overflow std::regex's stack on a long address.
        server_.Get("/[a-z]{0,20}", serve).Post("/[a-z]{0,20}", serve);
        serving_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
    }

private:
    httplib::Server server_;
    std::future<void> serving_;
};

}  // namespace
}  // namespace grader::http

grader::http::HttpServer* grader_new_http_server() {
    return new grader::http::LoopbackServer();
}
