#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace splinebake {

/// One way to mend a fault.
struct Remedy {
    Remedy(std::string advice = {}, std::string its_flag = {}, std::string its_value = {})
        : text(std::move(advice)), flag(std::move(its_flag)), value(std::move(its_value)) {}
    Remedy(const char* advice) : text(advice) {}

    std::string text;
    std::string flag;   ///< Such as "--snap", if it is done on the command line.
    std::string value;  ///< What to give that flag, or the word that was probably meant.
};

/// "use --snap 0.03".
Remedy use_flag(const std::string& flag, const std::string& value = {});

/// What is wrong, and what can be done about it.
struct Message {
    Message(std::string fault = {}) : cause(std::move(fault)) {}
    Message(const char* fault) : cause(fault) {}
    Message(std::string fault, Remedy remedy, Remedy other = {});

    /// "cause; remedy, or remedy".
    std::string text() const;
    bool empty() const { return cause.empty(); }

    std::string cause;
    std::vector<Remedy> remedies;
    std::size_t repeats = 0;  ///< Further faults that it stands for.
};

/// Puts words before the cause.
inline Message operator+(const std::string& start, Message message) {
    message.cause.insert(0, start);
    return message;
}

/// An error that the user can mend.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(Message message) : std::runtime_error(message.text()), message_(std::move(message)) {}

    const Message& message() const { return message_; }

private:
    Message message_;
};

}  // namespace splinebake
