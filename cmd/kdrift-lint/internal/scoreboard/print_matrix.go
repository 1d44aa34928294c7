package scoreboard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/sheet"
)

// matrixSection prints the rows that differ, with a column an environment where that fits, or the rest.
func (d Document) matrixSection(s *sheet.Sheet, title string, differing bool) {
	rows := slices.DeleteFunc(slices.Clone(d.Matrix), func(row Row) bool {
		return row.Differs != differing || row.Input && !differing
	})
	if differing {
		// Environments that hold none of these would only widen the table.
		d.Environments = slices.DeleteFunc(slices.Clone(d.Environments), func(e Environment) bool {
			return !slices.ContainsFunc(rows, func(row Row) bool { return row.Versions[e.Name] != nil })
		})
		header := []string{""}
		for _, env := range d.Environments {
			header = append(header, env.Name)
		}
		if table := d.byProduct(rows, d.columns); sheet.Fits(header, table) {
			s.Section(title, header, table)
			return
		}
	}
	s.Section(title, nil, d.byProduct(rows, d.grouped))
}

// byProduct puts a row with its release lines before each product that has several rows.
func (d Document) byProduct(rows []Row, cells func(Row) []string) []sheet.Row {
	lines := d.releaseLines()
	var table []sheet.Row
	for len(rows) > 0 {
		product, count := rows[0].Product, 1
		for count < len(rows) && rows[count].Product == product {
			count++
		}
		lead := "  "
		switch {
		case count == 1 && strings.Contains(rows[0].Name, product):
			lead = ""
		case count == 1:
			lead = product + "/"
		default:
			table = append(table, sheet.Row{Cells: append([]string{product}, cells(lines[product])...), Tone: sheet.Strong})
		}
		for _, row := range rows[:count] {
			table = append(table, sheet.Row{Cells: append([]string{lead + row.Name}, cells(row)...)})
		}
		rows = rows[count:]
	}
	return table
}

// releaseLines returns each product's release lines in the shape of a row.
func (d Document) releaseLines() map[string]Row {
	lines := map[string]Row{}
	for _, env := range d.Environments {
		for _, product := range env.Products {
			if product.ReleaseLine == "" {
				continue
			}
			if lines[product.Name].Versions == nil {
				lines[product.Name] = Row{Versions: map[string][]string{}}
			}
			lines[product.Name].Versions[env.Name] = []string{product.ReleaseLine}
		}
	}
	return lines
}

func (d Document) columns(row Row) []string {
	cells := make([]string, len(d.Environments))
	for i, env := range d.Environments {
		if cells[i] = strings.Join(row.Versions[env.Name], ", "); cells[i] == "" && row.Name != "" {
			cells[i] = "-"
		}
	}
	return cells
}

// grouped names each version once, with the environments that have it unless all do.
func (d Document) grouped(row Row) []string {
	const mostNames = 4
	var order []string
	where := map[string][]string{}
	for i, versions := range d.columns(row) {
		if name := d.Environments[i].Name; row.Versions[name] != nil {
			if where[versions] == nil {
				order = append(order, versions)
			}
			where[versions] = append(where[versions], name)
		}
	}
	for i, versions := range order {
		switch names := where[versions]; {
		case len(names) == len(d.Environments):
		case len(order) == 1 && len(names) > 2 && len(names) == len(d.Environments)-1:
			absent := slices.IndexFunc(d.Environments, func(e Environment) bool { return row.Versions[e.Name] == nil })
			order[i] += ", not in " + d.Environments[absent].Name
		case len(names) > mostNames:
			order[i] += fmt.Sprintf(" in %s and %d more", strings.Join(names[:mostNames-1], ", "), len(names)-mostNames+1)
		default:
			order[i] += " in " + strings.Join(names, ", ")
		}
	}
	return []string{strings.Join(order, "; ")}
}
