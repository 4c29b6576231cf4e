"""Signals, threads and forks, each in an interpreter of its own."""
import signal
import subprocess
import sys
import time

import pytest

ENDLESS = "{'world.gravity_mps2': 0, 'limits.time_s': 1e8}"
MAKE_VECTOR = "envs = gymnasium.make_vec('lander/Landing-v0', num_envs=256, threads=2); envs.reset(seed=0)\n"


def python(script):
    return subprocess.Popen([sys.executable, "-c", "import gymnasium, lander, os, threading\n" + script],
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def assert_runs(script):
    process = python(script)
    errors = process.communicate(timeout=120)[1]
    assert (process.returncode, errors) == (0, "")


@pytest.mark.parametrize("work", [
    f"lander.fly(pilot='none', settings={ENDLESS}, log_hz=0.001)",
    f"lander.fly(pilot=lambda seen: {{'throttle': 0}}, settings={ENDLESS}, log_hz=0.001)",
    f"lander.campaign(pilot='none', settings={{**{ENDLESS}, 'start.vy_mps': 0}})",
    "lander.campaign(pilot=lambda seen: threading.Event().wait())",
    "lander.campaign(runs=10**9)",
    MAKE_VECTOR + "while True: envs.step(envs.expert_actions())",
])
def test_ctrl_c_stops_it(work):
    process = python("import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
                     f"print(flush=True)\n{work}")
    try:
        process.stdout.readline()
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].rstrip().endswith("KeyboardInterrupt")
    finally:
        process.kill()


@pytest.mark.parametrize("work", [
    "lander.fly('t1')", "lander.fly('t1', lambda seen: {'throttle': 0})", "lander.campaign(runs=300)", "lander.plan()",
    "envs.step(envs.expert_actions())",
])
def test_python_exits_cleanly_while_a_daemon_thread_flies(work):
    assert_runs(f"""{MAKE_VECTOR}
import time
def work():
    while True:
        {work}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)
""")


def test_the_lock_is_released_and_a_second_thread_is_kept_out():
    assert_runs(MAKE_VECTOR + """
refusals = []
def step_until_refused():
    actions = envs.action_space.sample()
    while not refusals:
        try:
            envs.step(actions)
        except RuntimeError as error:
            refusals.append(str(error))
other = threading.Thread(target=step_until_refused)
other.start()
step_until_refused()
other.join()
assert refusals[0] == 'another thread is using this environment'
""")


def test_a_forked_vector_works_without_its_threads():
    assert_runs(MAKE_VECTOR + """
import warnings; warnings.simplefilter('ignore', DeprecationWarning)
actions = envs.action_space.sample()
child = os.fork()
for _ in range(20):
    envs.step(actions)
envs.close()
if child:
    assert os.waitpid(child, 0)[1] == 0
""")


def test_the_package_needs_only_numpy():
    script = ("import sys; sys.modules.update(gymnasium=None, pandas=None)\n"
              "import lander; assert lander.fly('t1').summary['outcome'] == 'landed'")
    subprocess.run([sys.executable, "-c", script], check=True)
