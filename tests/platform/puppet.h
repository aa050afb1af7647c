// The test program as a child process whose behaviour is known, on any operating system.
#pragma once

#include <string>
#include <vector>

namespace fw::test {

// The command that has it do one of the things below.
std::vector<std::string> puppet(const std::vector<std::string>& orders);

//   echo WORD...    prints each word, and a zero byte after it
//   variable NAME   prints a variable, on stderr
//   count           prints how many bytes its input has, and their sum
//   exit STATUS
//   hold FILE       starts writing FILE and locks FILE.lock, prints "ready", and waits to be interrupted
int act_as_puppet(const std::vector<std::string>& orders);

// False under Wine, which does not deliver ChildProcess::interrupt().
bool can_interrupt();

}  // namespace fw::test
