#include "cli/web/query.hpp"

#include <map>

#include "cli/window_setup.hpp"
#include "io/base/suggestion.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

class QueryOptions final : public Options {
public:
    using Text = const std::string&;

    void value(Text name, Text /*value_name*/, Text /*help*/, const std::function<void(Text)>& act) override {
        acts_[name.substr(2)] = act;
    }
    void action(Text name, Text /*help*/, const std::function<void()>& act) override {
        acts_[name.substr(2)] = [name, act](Text text) {
            if (text.empty() || choice_among(text, {"1", "true", "0", "false"}, name) < 2) act();
        };
    }
    // An address has no words without names.
    void word(Text /*name*/, Text /*value_name*/, Text /*help*/, std::string& /*place*/) override {}
    void words(Text /*name*/, Text /*value_name*/, Text /*help*/, std::vector<std::string>& /*place*/) override {}

    void read(Text name, Text text) const {
        if (const auto found = acts_.find(name); found != acts_.end()) return found->second(text);
        std::vector<std::string> known;
        for (const auto& [each, act] : acts_) known.push_back(each);
        throw InputError(quote(name), "unknown option; " + suggestion_for(name, known));
    }

private:
    std::map<std::string, std::function<void(Text)>> acts_;
};

/// Sites add these to a link that is shared through them.
bool is_tracker(const std::string& name) {
    return name.starts_with("utm_") || name.ends_with("clid");
}

}  // namespace

void read_query(const Query& query, CommonOptions& common) {
    QueryOptions options;
    add_window_options(options, common);
    for (const auto& [name, text] : query) {
        if (is_tracker(name)) continue;
        if (name == "pilot-cmd" || name == "pilot-debug" || name == "pilot-budget")
            throw InputError(name, "a link cannot bring a pilot; paste yours under Own pilot");
        if (name == "telemetry" && text != "none")
            throw InputError(name, "a link cannot name a file; download the log under Files");
        options.read(name, text);
        common.arguments.push_back(name);
    }
}

}  // namespace lander
