package report

import (
	"maps"
	"slices"
	"strings"
)

type pageMatrix struct {
	Environments []string
	Rows         []pageRow
	Disagreeing  int
}

type pageRow struct {
	Product, Component string
	Cells              []pageCell
	Disagrees          bool
}

type pageCell struct {
	Text string
	// Odd marks a cell whose versions are not the ones that most environments have.
	Odd bool
}

// matrixOf puts the rows that disagree first.
func matrixOf(doc Document, rows []MatrixRow) pageMatrix {
	var matrix pageMatrix
	used := map[string]bool{}
	for _, row := range rows {
		for env := range row.Versions {
			used[env] = true
		}
	}
	for _, env := range doc.Environments {
		if used[env.Name] {
			matrix.Environments = append(matrix.Environments, env.Name)
		}
	}
	var agreeing []pageRow
	for _, row := range rows {
		if shown := rowOf(row, matrix.Environments); shown.Disagrees {
			matrix.Rows = append(matrix.Rows, shown)
		} else {
			agreeing = append(agreeing, shown)
		}
	}
	matrix.Disagreeing = len(matrix.Rows)
	matrix.Rows = append(matrix.Rows, agreeing...)
	return matrix
}

func rowOf(row MatrixRow, environments []string) pageRow {
	shown := pageRow{Product: row.Product, Component: row.Component}
	votes := map[string]int{}
	for _, env := range environments {
		text := strings.Join(row.Versions[env], ", ")
		shown.Cells = append(shown.Cells, pageCell{Text: text})
		if text != "" {
			votes[text]++
		}
	}
	usual := mostVoted(votes)
	for i := range shown.Cells {
		cell := &shown.Cells[i]
		cell.Odd = cell.Text != "" && cell.Text != usual
		shown.Disagrees = shown.Disagrees || cell.Odd
	}
	return shown
}

// mostVoted returns "" for a tie.
func mostVoted(votes map[string]int) string {
	winner, most := "", 0
	for _, text := range slices.Sorted(maps.Keys(votes)) {
		switch {
		case votes[text] > most:
			winner, most = text, votes[text]
		case votes[text] == most:
			winner = ""
		}
	}
	return winner
}
