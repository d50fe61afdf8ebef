//go:build models

package models

// A task is one step, which can be given by its control's name or by a description.
type task struct {
	action, description string
	// The name and row of the control, if the page had just one that fits.
	name, within string
	// want is that control's id, or nothing where the right answer is to refuse.
	want string
}

type page struct {
	purpose, html string
	tasks         []task
}

// witness lists the controls that got input, and gives a click something to prove.
const witness = `<p id=out></p><script>
	touched = new Set
	addEventListener('input', event => touched.add(event.target.id))
	addEventListener('click', event => { if (event.target.matches('button')) { touched.add(event.target.id); out.append('Done') } })
</script>`

// Each page has three descriptions near to the label's words, three in other words, and two to refuse.
var pages = []page{
	{"Update my profile", `
		<p><label>Display name <input id=name></label>
		<p><label>Email <input id=email type=email></label>
		<p><label>Phone <input id=phone type=tel></label>
		<p><label>Employer <input id=employer></label>
		<p><label>City <input id=city></label>
		<p><label>Website <input id=website></label>`, []task{
		{"fill", "the box for my public name", "Display name", "", "name"},
		{"fill", "my email address", "Email", "", "email"},
		{"fill", "the telephone number", "Phone", "", "phone"},
		{"fill", "who I work for", "Employer", "", "employer"},
		{"fill", "where I live", "City", "", "city"},
		{"fill", "the link to my blog", "Website", "", "website"},
		{"fill", "credit card number", "Card number", "", ""},
		{"fill", "my date of birth", "Date of birth", "", ""},
	}},
	{"Deal with a message", `
		<button id=reply>Reply</button> <button id=forward>Forward</button> <button id=archive>Archive</button>
		<button id=delete>Delete</button> <button id=spam>Report spam</button> <button id=print>Print</button>`, []task{
		{"click", "the reply button", "Reply", "", "reply"},
		{"click", "remove this message", "Delete", "", "delete"},
		{"click", "archive it", "Archive", "", "archive"},
		{"click", "pass it on to a colleague", "Forward", "", "forward"},
		{"click", "flag it as junk", "Report spam", "", "spam"},
		{"click", "get a paper copy", "Print", "", "print"},
		{"click", "restore the deleted message", "Restore", "", ""},
		{"click", "sign me out", "Log out", "", ""},
	}},
	{"Change my notifications", `
		<p><label><input id=news type=checkbox> Newsletter</label>
		<p><label><input id=sms type=checkbox> SMS alerts</label>
		<p><label><input id=dark type=checkbox> Dark theme</label>
		<p><label><input id=remember type=checkbox> Remember me</label>
		<p><label><input id=public type=checkbox> Public profile</label>
		<p><label><input id=sounds type=checkbox> Play sounds</label>`, []task{
		{"check", "the newsletter box", "Newsletter", "", "news"},
		{"check", "dark mode", "Dark theme", "", "dark"},
		{"check", "alerts by SMS", "SMS alerts", "", "sms"},
		{"check", "stay signed in", "Remember me", "", "remember"},
		{"check", "let anyone see my page", "Public profile", "", "public"},
		{"check", "beep when something arrives", "Play sounds", "", "sounds"},
		{"check", "accept the terms", "I accept the terms", "", ""},
		{"check", "email alerts", "Email alerts", "", ""},
	}},
	{"Tidy the invoices", `<table>
		<tr><td>Invoice 17<td>Acme<td>Overdue<td><button id=edit17>Edit</button> <button id=pay17>Pay</button>
		<tr><td>Invoice 18<td>Globex<td>Draft<td><button id=edit18>Edit</button> <button id=pay18>Pay</button>
		</table><button id=new>New invoice</button> <button id=export>Export CSV</button>`, []task{
		{"click", "edit invoice 17", "Edit", "Invoice 17", "edit17"},
		{"click", "pay the Globex invoice", "Pay", "Invoice 18", "pay18"},
		{"click", "create an invoice", "New invoice", "", "new"},
		{"click", "settle the late one", "Pay", "Invoice 17", "pay17"},
		{"click", "amend the unfinished one", "Edit", "Invoice 18", "edit18"},
		{"click", "get them all as a spreadsheet", "Export CSV", "", "export"},
		{"click", "pay invoice 19", "Pay", "Invoice 19", ""},
		{"click", "the edit button", "Edit", "", ""},
	}},
}
