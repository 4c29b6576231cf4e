// How a command declares its options. CLI11 is behind it, in one file, because it is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace lander {

struct FlightOptions;
struct ViewOptions;

class Options {
public:
    virtual ~Options() = default;

    /// Options act as they are read, so that of two that set one key, the later wins.
    virtual void value(const std::string& name, const std::string& value_name, const std::string& help,
                       const std::function<void(const std::string&)>& act) = 0;
    /// An option that takes no value.
    virtual void action(const std::string& name, const std::string& help, const std::function<void()>& act) = 0;
    /// A name with no dash is a positional argument.
    virtual void word(const std::string& name, const std::string& value_name, const std::string& help,
                      std::string& place) = 0;
    virtual void words(const std::string& name, const std::string& value_name, const std::string& help,
                       std::vector<std::string>& place) = 0;

    /// The help shows what is in `place` as the default.
    void number(const std::string& name, const std::string& help, double& place, double low, double high);
    void flag(const std::string& name, const std::string& help, bool& place);
};

/// The flight options that decide the terrain, but for --terrain itself.
void add_world_options(Options& options, FlightOptions& flight);
void add_flight_options(Options& options, FlightOptions& flight);
void add_pace_and_log_options(Options& options, FlightOptions& flight);
void add_view_options(Options& options, ViewOptions& view);

/// All throw an InputError that names the option.
std::int64_t whole_number_in(const std::string& text, std::int64_t low, std::int64_t high, const std::string& option);
double number_in(const std::string& text, double low, double high, const std::string& option);
std::size_t choice_among(const std::string& text, const std::vector<std::string>& choices, const std::string& option);

}  // namespace lander
