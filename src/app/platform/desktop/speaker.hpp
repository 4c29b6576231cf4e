// Plays the synthesiser through OpenAL, from a thread of its own so that a slow frame leaves no gap.
#pragma once

#include <memory>

#include "app/sound/synth.hpp"

namespace lander {

class Speaker {
public:
    /// With no audio device it stays silent, and says nothing.
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    /// From now until the next call.
    void play(const Sounds& sounds);

private:
    class Stream;
    std::unique_ptr<Stream> stream_;
};

}  // namespace lander
