// Hexagram solves, counts, checks, generates, draws and exports puzzles and
// models. Run it with --help, or see docs/commands.md.
package main

import (
	"os"

	"github.com/hexagram-cp/hexagram/internal/cli"
)

func main() { os.Exit(cli.Hexagram()) }
