// Compare solves puzzles and models with several strategies, and checks that
// they agree. Run it with --help, or see docs/commands.md.
package main

import (
	"os"

	"github.com/hexagram-cp/hexagram/internal/cli"
)

func main() { os.Exit(cli.Compare()) }
