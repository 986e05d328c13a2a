// A server of the Language Server Protocol 3.17, for the `hlo` command.
// docs/editors.md says what it answers.

#ifndef HLO_LSP_SERVER_H_
#define HLO_LSP_SERVER_H_

namespace hlo::lsp {

// Talks to one client over two file descriptors, until it says `exit` or goes
// away. Returns whether it had asked to shut down first. `strict` is that of
// CheckOptions.
bool Serve(int input, int output, bool strict);

}  // namespace hlo::lsp

#endif  // HLO_LSP_SERVER_H_
