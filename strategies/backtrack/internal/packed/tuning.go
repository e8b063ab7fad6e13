package packed

// A tuning says when the search changes its ways. No setting changes an answer.
type tuning struct {
	// vector allows AVX2. It does not change the nodes either.
	vector bool
	// tableAfter is the number of nodes that a solver visits before it builds its
	// table, which a model that is asked one easy question would never repay.
	tableAfter uint64
	// patience is the number of failures in a row after which a search turns to the
	// deducer. Lanes of 16 bits get narrowPatience times as many, since the table
	// makes their failures so much cheaper than deduction.
	patience uint64
	// sweepAfter is the number of solutions that a count finds one by one, to learn
	// what they cost, before it tries sweeps.
	sweepAfter uint64
	// sweepRatio is the number of a sweep's steps that take as long as one node.
	sweepRatio uint64
}

const narrowPatience = 16

func defaultTuning() tuning {
	return tuning{vector: hasVector(), tableAfter: 256, patience: 64, sweepAfter: 32, sweepRatio: 32}
}
