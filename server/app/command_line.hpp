#pragma once

namespace qiguan::app {

// Runs the command that the arguments name, and gives its exit status: 2 if they make no sense. Throws with
// the cause of a failure.
int run_command_line(int argc, char** argv);

}  // namespace qiguan::app
