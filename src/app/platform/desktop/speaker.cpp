#include "app/platform/desktop/speaker.hpp"

#include <al.h>
#include <alc.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

namespace lander {
namespace {

// 70 ms in all. More would delay the sound, and less would run dry sooner on a busy machine.
constexpr std::size_t kSoundBuffers = 6;
constexpr std::size_t kBufferSamples = 512;
constexpr auto kFeedPeriod = std::chrono::milliseconds(8);  // shorter than one buffer, which lasts 11.6 ms

/// ALSA and OpenAL write to standard error about every device that they fail to find.
class HushedErrors {
public:
    HushedErrors() : saved_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3)) {
        if (const int nowhere = saved_ < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC); nowhere >= 0) {
            dup2(nowhere, STDERR_FILENO);
            close(nowhere);
        }
    }
    HushedErrors(const HushedErrors&) = delete;
    HushedErrors& operator=(const HushedErrors&) = delete;
    ~HushedErrors() {
        if (saved_ < 0) return;
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }

private:
    int saved_;
};

}  // namespace

class Speaker::Stream {
public:
    Stream(ALCdevice* device, ALCcontext* context) : device_(device), context_(context) {
        alGenSources(1, &source_);
        alGenBuffers(kSoundBuffers, buffers_.data());
        for (const ALuint buffer : buffers_) fill_and_queue(buffer);
        feeder_ = std::thread([this] { feed(); });
    }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() {
        stopping_ = true;
        feeder_.join();
        alDeleteSources(1, &source_);
        alDeleteBuffers(kSoundBuffers, buffers_.data());
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context_);
        alcCloseDevice(device_);
    }

    void play(const Sounds& sounds) {
        const std::lock_guard lock(mutex_);
        sounds_ = sounds;
    }

private:
    Sounds latest() {
        const std::lock_guard lock(mutex_);
        return sounds_;
    }

    void fill_and_queue(ALuint buffer) {
        std::array<float, kBufferSamples> samples{};
        synth_.render(latest(), samples);
        std::array<ALshort, kBufferSamples> whole{};
        std::transform(samples.begin(), samples.end(), whole.begin(),
                       [](float sample) { return static_cast<ALshort>(sample * 32767); });
        alBufferData(buffer, AL_FORMAT_MONO16, whole.data(), sizeof whole, Synth::kRate_hz);
        alSourceQueueBuffers(source_, 1, &buffer);
    }

    void feed() {
        for (; !stopping_; std::this_thread::sleep_for(kFeedPeriod)) {
            ALint state = 0;
            ALint played = 0;
            alGetSourcei(source_, AL_SOURCE_STATE, &state);
            alGetSourcei(source_, AL_BUFFERS_PROCESSED, &played);
            for (; played > 0; --played) {
                ALuint buffer = 0;
                alSourceUnqueueBuffers(source_, 1, &buffer);
                fill_and_queue(buffer);
            }
            if (state != AL_PLAYING) alSourcePlay(source_);  // at the start, and after running dry
        }
    }

    ALCdevice* device_;
    ALCcontext* context_;
    ALuint source_ = 0;
    std::array<ALuint, kSoundBuffers> buffers_{};
    Synth synth_;
    std::mutex mutex_;
    Sounds sounds_;
    std::atomic<bool> stopping_ = false;
    std::thread feeder_;
};

Speaker::Speaker() {
    const HushedErrors hushed;
    ALCdevice* device = alcOpenDevice(nullptr);
    if (device == nullptr) return;
    ALCcontext* context = alcCreateContext(device, nullptr);
    if (context != nullptr && alcMakeContextCurrent(context) == ALC_TRUE) {
        stream_ = std::make_unique<Stream>(device, context);
        return;
    }
    if (context != nullptr) alcDestroyContext(context);
    alcCloseDevice(device);
}

Speaker::~Speaker() = default;

void Speaker::play(const Sounds& sounds) {
    if (stream_) stream_->play(sounds);
}

}  // namespace lander
