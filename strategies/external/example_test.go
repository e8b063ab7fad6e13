package external_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hexagram-cp/hexagram/crosscheck"
	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies/backtrack"
	"github.com/hexagram-cp/hexagram/strategies/external"
)

// This compares every solution of a model with those of an installed solver.
func ExampleNew() {
	m := model.New()
	x := m.Vars("x", 3, model.Range(1, 9))
	m.Add(model.AllDifferent(x...), model.Sum(x...).Eq(7))

	gecode := external.New("fzn-gecode", "-p", "2")
	report, err := crosscheck.All(context.Background(), m, backtrack.New(), gecode)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report)
}
