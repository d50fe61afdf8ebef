package step

// The steps that the server takes of itself. They are approved and recorded like any other.

// GoingTo returns a step that opens an address.
func GoingTo(address string) Step { return Step{Value: &address}.as("navigate") }

// Answering returns a step that presses a JavaScript dialog's button.
func Answering(button string) Step {
	return Step{Target: button, Expect: Expect{Change: true}, TimeoutMs: 1000}.as("click")
}

// HandingOver returns a step that asks the person to do something, and proves nothing.
func HandingOver(request string) Step {
	return Step{Value: &request, Expect: Expect{Change: true}, TimeoutMs: 1000}.as("handover")
}

// CellsIn returns what stands for each {{column}} in words.
func (cell Cells) CellsIn(words ...string) (cells []string) {
	for _, text := range words {
		for _, column := range columnsIn(text) {
			cells = append(cells, cell(column))
		}
	}
	return cells
}

// ColumnsIn returns the columns that words name.
func ColumnsIn(words ...string) []string {
	return Cells(func(column string) string { return column }).CellsIn(words...)
}
