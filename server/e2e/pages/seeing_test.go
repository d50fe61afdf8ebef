package pages

import (
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestFieldsNamedLikeDOMMembersHideNothing(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<h1>Visitors</h1>`+each(`<form style="position:relative;overflow:auto" onsubmit="return did('@')"><p>Badge for @</p><label>Floor <input></label><button>Print</button></form>`, "Ines", "Omar")+`
		<script>for (const form of document.forms) { let fields = '';
			for (const name in HTMLFormElement.prototype) fields += '<input type=hidden name=' + name + '>';
			form.insertAdjacentHTML('afterbegin', fields) }</script>`, "")
	contains(t, b.server.Observe(nil).Content, "4 of 4", "Badge for Omar")
	contains(t, b.server.Observe(rig.M{"view": "text"}).Text, "Badge for Ines\nFloor Print\nBadge for Omar")
	want(t, b.run(t, then(fill("Floor", "3", within("Omar")), click("Print", "Did Omar", within("Omar")))), "", "verified")
	b.chrome.Want("log.join() + document.querySelectorAll('label input')[1].value", "Omar3")
}
