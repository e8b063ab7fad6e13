package report

import (
	"encoding/json"
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestSummarise(t *testing.T) {
	ranks := func(n int) (values []float64) {
		for i := range n {
			values = append(values, float64(n-i))
		}
		return values
	}
	for _, tt := range []struct {
		name   string
		values []float64
		want   Figure // the ranks are those of the sign test's table, at 0.10 two-sided
	}{
		{"none", nil, Figure{}},
		{"one", []float64{7}, Figure{7, 7, 7}},
		{"even", []float64{4, 1, 100, 2}, Figure{3, 1, 100}},
		{"seven", ranks(7), Figure{4, 1, 7}},
		{"eight", ranks(8), Figure{4.5, 2, 7}},
		{"twenty", ranks(20), Figure{10.5, 6, 15}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := Summarise(tt.values); got != tt.want {
				t.Errorf("Summarise = %v, want %v", got, tt.want)
			}
		})
	}
}

func TestNumbers(t *testing.T) {
	for s, want := range map[float64]string{1234.5: "1230 s", 0.012345: "12.3 ms", math.Pow(10, -3): "1 ms", 5e-7: "0.5 µs", 0: ""} {
		if got := seconds(s); got != want {
			t.Errorf("seconds(%v) = %q, want %q", s, got, want)
		}
	}
}

func timed(solver string, peer bool, times ...float64) Result {
	r := Result{Solver: solver, Peer: peer, Status: Finished, Measure: CPU, Time: Summarise(times)}
	for _, s := range times {
		r.Samples = append(r.Samples, Sample{CPU: s, Peak: 20e6})
	}
	return r
}

func sample() *Report {
	return &Report{Workloads: []Workload{
		{Name: "a<b>|&", Series: "star", Size: 6, Results: []Result{
			timed("backtrack", false, 1, 2, 4), timed("sat", false, 48), timed("gecode", true, 8, 16, 16),
			{Solver: "dlx", Status: TimedOut, Limit: 60}, {Solver: "cpsat", Peer: true, Status: Missing},
		}},
		{Name: "b", Series: "star", Size: 7, Results: []Result{timed("backtrack", false, 3), timed("gecode", true, 6)}},
		{Name: "c", Skipped: "needs data"},
	}}
}

func TestJudge(t *testing.T) {
	r := sample()
	get := func(solver string) Quantity { return r.Get("a<b>|&", solver, CPU) }
	ratio := get("gecode").Over(get("backtrack"))
	other := r.Get("b", "gecode", CPU).Over(r.Get("b", "backtrack", CPU))
	for _, tt := range []struct {
		name string
		q    Quantity
		goal Goal
		want Verdict
	}{
		{"clearly met", ratio, AtLeast(2), Verdict{Measured: Figure{8, 2, 16}, Outcome: Met}},
		{"barely missed", ratio, AtLeast(9), Verdict{Measured: Figure{8, 2, 16}, Outcome: Missed, Note: "the interval spans the goal"}},
		{"upper bound", other, AtMost(1.5), Verdict{Measured: Figure{2, 2, 2}, Outcome: Missed}},
		{"memory", r.Megabytes("b", "backtrack"), UnderMegabytes(50), Verdict{Measured: Figure{20, 20, 20}, Outcome: Met}},
		{"mean", GeometricMean(ratio, other), AtLeast(1), Verdict{Measured: Figure{4, 2, math.Sqrt(32)}, Outcome: Met}},
		{"mean of too few", GeometricMean(ratio, get("cpsat")), AtLeast(1), Verdict{Outcome: Unmeasured, Note: "cpsat: missing"}},
		{"our time-out", get("cpsat").Over(get("dlx")), AtLeast(1), Verdict{Outcome: Missed, Note: "dlx: timed out"}},
		{"no data", r.Get("c", "dlx", CPU), AtLeast(1), Verdict{Outcome: Unmeasured, Note: "needs data"}},
		{"least", Least(get("dlx"), get("sat"), get("backtrack")), AtMost(4), Verdict{Measured: Figure{2, 1, 4}, Outcome: Met}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r.Judge("", tt.q, tt.goal)
			tt.want.Goal = tt.goal
			if diff := cmp.Diff(tt.want, r.Verdicts[len(r.Verdicts)-1], cmpopts.EquateApprox(1e-12, 0)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestWrite(t *testing.T) {
	r, dir := sample(), t.TempDir()
	if err := r.Write(dir); err != nil {
		t.Fatal(err)
	}
	read := func(name string) []byte {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	var back Report
	if err := json.Unmarshal(read("results.json"), &back); err != nil || !cmp.Equal(r, &back) {
		t.Errorf("the JSON reads back with %v, and differs: %s", err, cmp.Diff(r, &back))
	}
	for name, wants := range map[string][]string{
		"results.md": {`- a\<b>\|&: sat is 3× slower than gecode; dlx timed out at 60 s.`, "| 2 s (1–4) | 8× faster than gecode |", "- c: not run: needs data."},
		"times.svg":  {"a&lt;b&gt;|&amp;", "Gecode", "timed out", "sans-serif"},
		"growth.svg": {"star:N"},
	} {
		for _, want := range wants {
			if !strings.Contains(string(read(name)), want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
	if err := xml.Unmarshal(read("times.svg"), new(struct{})); err != nil {
		t.Errorf("times.svg is not XML: %v", err)
	}
	if err := new(Report).Write(dir); err != nil {
		t.Fatal(err)
	}
	if charts, _ := filepath.Glob(filepath.Join(dir, "*.svg")); charts != nil {
		t.Errorf("an empty report left the charts %v", charts)
	}
}
