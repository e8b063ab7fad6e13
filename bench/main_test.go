package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEndToEnd(t *testing.T) {
	dir := t.TempDir()
	// The second answer is false, so every solver is found to be wrong about it.
	for name, text := range map[string]string{
		"good.txt": "SEND + MORE = MONEY\nA + A = BCD\n", "good.answers": "1\t9 5 6 7 1 0 8 2\n0\tnone\n",
		"bad.txt": "SEND + MORE = MONEY\n", "bad.answers": "0\tnone\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var stdout, stderr strings.Builder
	code := run(t.Context(), []string{
		"--repeats=2", "--strategies=backtrack,dlx", "--peers=cpsat", "--python", filepath.Join(dir, "no-python"), "--out", dir,
		filepath.Join(dir, "good.txt"), filepath.Join(dir, "bad.txt"),
	}, &stdout, &stderr)
	if code != 1 {
		t.Errorf("exit code %d, want 1; standard error:\n%s", code, &stderr)
	}
	contains(t, stdout.String(), "| cpsat | missing: ", "| **smallest-good.txt** (2 puzzles) | backtrack | process |", "| good.answers | dlx | process |")
	contains(t, stderr.String(), "backtrack on smallest-bad.txt: wrong", "dlx on smallest-bad.txt: wrong")
	for _, name := range []string{"results.json", "results.md", "times.svg"} {
		if text, err := os.ReadFile(filepath.Join(dir, name)); err != nil || strings.Contains(string(text), dir) {
			t.Errorf("%s is absent (%v), or holds this machine's path", name, err)
		}
	}
}

func TestBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"--peers gecod":             `"gecode"`,
		"--workloads count-star:99": "count-star:99",
		"--workloads distinct-*":    "--long",
		"--repeats 0":               "at least 1",
		"--timeout 0":               "above 0",
		"--question count":          "needs an INPUT",
		"--question all star:6":     "smallest",
		"no-such-file":              "no-such-file",
		"star:2":                    "star:2",
	} {
		var stderr strings.Builder
		if code := run(t.Context(), strings.Fields(args), io.Discard, &stderr); code != 2 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: exit code %d and %q, want 2 and %q", args, code, &stderr, want)
		}
	}
}
