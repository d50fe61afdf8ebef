package teach

import (
	"testing"

	"fastbrowser/server/internal/rig"
)

// sender gives a page send, which posts an object and shows the answer, and post, which shows nothing.
const sender = `<div id=out></div><script>
	const post = (values) => fetch('/save', { method: 'POST', body: new URLSearchParams(values) });
	const send = async (values) => { out.innerHTML = await (await post(values)).text() };
</script>`

func TestEachRowGoesToItsOwnRecord(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		page        string
		show        func(rig.Hands)
		sheet, want []string
	}{
		"a grid that saves a field as it is left": {
			page: `<table><tr><th>Item<th>Qty<tr><td>Mug<td><input id=first value=0><tr><td>Jug<td><input value=0><tr><td>Pot<td><input value=0></table>
				<script>onchange = ({ target }) => send({ name: target.closest('tr').cells[0].innerText, count: target.value })</script>`,
			show:  func(h rig.Hands) { h.Fill("#first", "4\t"); h.Find("[role=status]") },
			sheet: []string{"Thing|Count", "Mug|4", "Pot|9"}, want: []string{"Mug|4", "Pot|9"},
		},
		"a row that is clicked anywhere, and a text that is added to": {
			page: `<table id=list><tr><td>901<td>Bo Chen<td>Shut<tr><td>902<td>Ann Lee<td id=state>Open</table>
				<div id=card hidden><label>Notes <textarea id=notes></textarea></label><button id=save>Save</button></div><script>
				for (const row of list.rows) row.onclick = () => {
					[card.hidden, notes.value] = [false, 'Own ' + row.cells[0].innerText + '.'];
					save.onclick = () => send({ name: row.cells[1].innerText, notes: notes.value });
				}</script>`,
			show: func(h rig.Hands) {
				h.Click("#state", "#notes")
				h.Type(" Has moved")
				h.Click("#save")
				h.Find("[role=status]")
			},
			sheet: []string{"Who|News", "Ann Lee|Has moved", "Bo Chen|Paid"}, want: []string{"Ann Lee|Own 902. Has moved", "Bo Chen|Own 901. Paid"},
		},
		"a button that shows under the pointer, and takes its record away": {
			page: `<style>li:not(:hover) button { visibility: hidden }</style>
				<ul><li id=ann><b>Ann Lee</b> <button>Done</button><li><b>Bo Chen</b> <button>Done</button><li><b>Cy Diaz</b> <button>Done</button></ul><script>
				for (const item of document.querySelectorAll('li'))
					item.querySelector('button').onclick = () => post({ name: item.firstChild.innerText }).then(() => item.remove())</script>`,
			show:  func(h rig.Hands) { h.Click("#ann", "#ann button"); h.Until("!document.getElementById('ann')") },
			sheet: []string{"Who", "Ann Lee", "Cy Diaz"}, want: []string{"Ann Lee", "Cy Diaz"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := open(t, lesson{pages: rig.Pages{"/{$}": c.page + sender}, show: func(h rig.Hands, _ *office) { c.show(h) }})
			o.teach(c.sheet...).WantCompleted()
			o.wantSaved(c.want...)
		})
	}
}
