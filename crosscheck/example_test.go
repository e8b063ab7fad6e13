package crosscheck_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/hexagram-cp/hexagram/crosscheck"
	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/backtrack"
	"github.com/hexagram-cp/hexagram/strategies/dlx"
	"github.com/hexagram-cp/hexagram/strategies/sat"
)

func ExampleAll() {
	m := model.New()
	x := m.Vars("x", 3, model.Range(1, 9))
	m.Add(model.AllDifferent(x...), model.Sum(x...).Eq(7))

	report, err := crosscheck.All(context.Background(), m, backtrack.New(), sat.New(), dlx.New())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Verdict, report.Count)
	fmt.Println(report)
	// Output:
	// solved 6
	// backtrack found 6 solutions
	// sat found 6 solutions
	// dlx found 6 solutions
	// brute force found 6 solutions
}

// A checker compiles a model once for a whole batch.
func ExampleChecker() {
	m := model.New()
	x := m.Vars("x", 3, model.Range(1, 9))
	m.Add(model.AllDifferent(x...), model.Sum(x...).Eq(7))

	checker, err := crosscheck.New(m, crosscheck.Options{Timeout: time.Minute}, backtrack.New(), dlx.New())
	if err != nil {
		log.Fatal(err)
	}
	for first := range int64(3) {
		report, err := checker.First(context.Background(), strategies.Query{Clues: []model.Clue{x[0].Is(2 + first)}})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(report.Verdict, report.Solution)
	}
	// Output:
	// solved [2 1 4]
	// no-solution []
	// solved [4 1 2]
}

func ExampleRandom() {
	options := crosscheck.RandomOptions{Models: 100, Seed: 1, Timeout: 10 * time.Second, MaxFailures: 3}
	summary, err := crosscheck.Random(context.Background(), options, backtrack.New(), dlx.New())
	if err != nil {
		log.Fatal(err)
	}
	for _, failure := range summary.Failures {
		fmt.Println(failure.Seed, failure.Model.Constraints(), failure)
	}
	fmt.Println(summary.Passed())
	// Output: true
}
