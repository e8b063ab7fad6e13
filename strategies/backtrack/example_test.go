package backtrack_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/backtrack"
)

func ExampleWithSearch() {
	m := model.New()
	x := m.Vars("x", 4, model.Range(1, 4))
	m.Add(model.AllDifferent(x...), model.Sum(x[0], x[1]).Eq(5))

	ctx := context.Background()
	s, err := strategies.Compile(ctx, backtrack.New(backtrack.WithSearch(backtrack.Plan)), m)
	if err != nil {
		log.Fatal(err)
	}
	r, err := s.Count(ctx, strategies.Query{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Count, "solutions, by", r.Stats.Method)
	// Output: 8 solutions, by plan
}

// Forced searches have names of their own, so one cross-check can compare them.
func ExampleSearch() {
	for _, search := range []backtrack.Search{backtrack.Auto, backtrack.Propagation, backtrack.Plan, backtrack.Packed} {
		fmt.Println(backtrack.New(backtrack.WithSearch(search)).Name())
	}
	// Output:
	// backtrack
	// backtrack/propagation
	// backtrack/plan
	// backtrack/packed
}
