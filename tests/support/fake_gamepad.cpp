// Preloaded into the program, this stands in for the GLFW calls that a test cannot otherwise reach. The file named by
// FAKE_GAMEPAD holds: minimised (0 or 1), the slot (-1 for none), six axes, and the numbers of the buttons held.
// The same name with .tap holds a button to press for one frame, after which that file is removed.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <utility>

namespace {

std::ifstream script() {
    const char* path = std::getenv("FAKE_GAMEPAD");
    return std::ifstream(path != nullptr ? path : "");
}

/// Lets go for a frame between taps.
void tap(GLFWgamepadstate& state) {
    static bool was_tapped = false;
    const char* script_path = std::getenv("FAKE_GAMEPAD");
    if (std::exchange(was_tapped, false) || script_path == nullptr) return;
    const std::string path = std::string(script_path) + ".tap";
    if (int button = 0; std::ifstream(path) >> button) {
        state.buttons[button] = GLFW_PRESS;
        was_tapped = std::remove(path.c_str()) == 0;
    }
}

}  // namespace

extern "C" int glfwGetGamepadState(int jid, GLFWgamepadstate* state) {
    *state = {};  // as GLFW does for an absent pad
    std::ifstream file = script();
    int minimised = 0;
    int slot = -1;
    if (!(file >> minimised >> slot) || slot != jid) return GLFW_FALSE;
    for (float& axis : state->axes) file >> axis;
    for (int button = 0; file >> button;) state->buttons[button] = GLFW_PRESS;
    tap(*state);
    return GLFW_TRUE;
}

/// Leaves what it was given, and GLFW's answer, beside the script.
extern "C" int glfwUpdateGamepadMappings(const char* mappings) {
    glfwGetError(nullptr);
    reinterpret_cast<decltype(&glfwUpdateGamepadMappings)>(dlsym(RTLD_NEXT, "glfwUpdateGamepadMappings"))(mappings);
    const int error = glfwGetError(nullptr);
    if (const char* path = std::getenv("FAKE_GAMEPAD")) {
        std::ofstream(std::string(path) + ".mappings") << mappings << "error " << error << '\n';
    }
    return GLFW_TRUE;
}

extern "C" void glfwGetFramebufferSize(GLFWwindow* window, int* width, int* height) {
    reinterpret_cast<decltype(&glfwGetFramebufferSize)>(dlsym(RTLD_NEXT, "glfwGetFramebufferSize"))(window, width,
                                                                                                    height);
    if (int minimised = 0; script() >> minimised && minimised != 0) *width = *height = 0;
}
