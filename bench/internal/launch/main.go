// Launch runs one program under a time limit, and records what it used:
//
//	launch RECORD LIMIT PROGRAM ARGUMENT...
//
// RECORD gets one line: wall seconds, CPU seconds, peak resident bytes, the exit
// code, and whether time ran out.
//
// It is a program of its own because Linux starts a child's peak memory at its
// parent's. So it must stay smaller than anything that it measures.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"time"
)

func main() {
	if err := launch(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "launch:", err)
		os.Exit(2)
	}
}

func launch(args []string) error {
	if len(args) < 3 {
		return errors.New("usage: launch RECORD LIMIT PROGRAM [ARGUMENT...]")
	}
	limit, err := time.ParseDuration(args[1])
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()

	cmd := exec.CommandContext(ctx, args[2], args[3:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	start := time.Now()
	err = cmd.Run()
	wall, state, late := time.Since(start), cmd.ProcessState, err != nil && ctx.Err() != nil
	switch {
	case state != nil:
		cpu := state.UserTime() + state.SystemTime()
		return os.WriteFile(args[0], fmt.Appendln(nil, wall.Seconds(), cpu.Seconds(), peak(state), state.ExitCode(), late), 0o600)
	case late: // before the program could start
		return os.WriteFile(args[0], fmt.Appendln(nil, 0, 0, 0, -1, late), 0o600)
	}
	return err
}
