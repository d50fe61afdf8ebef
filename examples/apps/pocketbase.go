//go:build unix

package apps

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
)

// PocketBase starts PocketBase's dashboard, with three collections that its
// database has as tables of the same names:
//
//   - suppliers: 12, with a country to select and a yes or no;
//   - products: 96, which are 8 things in 4 colours and 3 sizes, with a price, tags and a supplier;
//   - orders: 130, by 13 customers with like names, with a status, a date and products.
func PocketBase(ctx context.Context) (*App, error) {
	return start(ctx, "pocketbase", func(ctx context.Context, a *App) error {
		a.SignIn, a.User = a.Origin+"/_/", User+"@example.com"
		program, err := cached(ctx, "pocketbase/pocketbase")
		if err != nil {
			return err
		}
		if _, err := output(a.command(ctx, program, "superuser", "upsert", "--dir", a.dir, a.User, Password)); err != nil {
			return err
		}
		if err := a.serve(ctx, program, "serve", "--dir", a.dir, "--http", a.address()); err != nil {
			return err
		}
		return seedPocketBase(ctx, a)
	})
}

func seedPocketBase(ctx context.Context, a *App) (err error) {
	var answer struct{ ID, Token string }
	post := func(path string, body object) (id string) {
		if err == nil {
			err = postJSON(ctx, a.Origin+"/api/collections"+path, answer.Token, body, &answer)
		}
		return answer.ID
	}
	collection := func(name string, fields ...object) (id string) {
		fields[0]["required"], fields[0]["presentable"] = true, true
		return post("", object{"name": name, "type": "base", "fields": append(fields, object{"name": "created", "type": "autodate", "onCreate": true})})
	}
	field := func(name, kind string) object { return object{"name": name, "type": kind} }
	choice := func(name string, most int, values []string) object {
		return object{"name": name, "type": "select", "maxSelect": most, "values": values}
	}
	relation := func(name string, most int, to string) object {
		return object{"name": name, "type": "relation", "maxSelect": most, "collectionId": to}
	}
	countries := []string{"Austria", "Australia", "Germany", "Portugal"}
	tags := []string{"new", "sale", "fragile", "gift", "outlet"}
	states := []string{"open", "paid", "packed", "shipped", "cancelled"}

	post("/_superusers/auth-with-password", object{"identity": a.User, "password": Password})
	suppliers := collection("suppliers", field("name", "text"), field("email", "email"), choice("country", 1, countries), field("active", "bool"))
	products := collection("products", field("name", "text"), field("sku", "text"), field("price", "number"), field("stock", "number"),
		choice("tags", 3, tags), relation("supplier", 1, suppliers), field("description", "editor"), field("sheet", "file"))
	collection("orders", field("number", "text"), field("customer", "text"), choice("status", 1, states), field("due", "date"),
		relation("products", 9, products), field("note", "text"))

	var supplierIDs, productIDs []string
	for i := range 12 {
		name := []string{"Northwind", "Northwood", "Harbour", "Linden"}[i/3] + " " + []string{"Ceramics", "Metalware", "Trading"}[i%3]
		supplierIDs = append(supplierIDs, post("/suppliers/records", object{
			"name": name, "email": fmt.Sprintf("sales%d@example.com", i+1), "country": countries[i%4], "active": i%5 != 4,
		}))
	}
	for i := range 96 {
		name := fmt.Sprintf("%s, %s, %s", []string{"Mug", "Travel mug", "Teapot", "Kettle", "Bowl", "Plate", "Jug", "Tray"}[i/12],
			[]string{"blue", "light blue", "green", "white"}[i/3%4], []string{"small", "medium", "large"}[i%3])
		productIDs = append(productIDs, post("/products/records", object{
			"name": name, "sku": fmt.Sprintf("SKU-%d", 101+i), "price": 4.5 + float64(i/12*3+i%3), "stock": i * 7 % 40,
			"tags": tags[i%5 : min(i%5+i%3, 5)], "supplier": supplierIDs[i*5%12],
		}))
	}
	for i := range 130 {
		customer := []string{"Alder", "Alder Street", "Birch", "Cedar", "Elm"}[i%13%5] + " " + []string{"Café", "Bakery", "Hotel"}[i%13/5]
		post("/orders/records", object{
			"number": fmt.Sprintf("ORD-%d", 1001+i), "customer": customer, "status": states[i*3%5],
			"due": fmt.Sprintf("2027-%02d-%02d 12:00:00Z", 1+i/28, 1+i%28), "products": []string{productIDs[i%96], productIDs[(i+37)%96]}[:1+i%2],
		})
	}
	return err
}

func postJSON(ctx context.Context, url, token string, body, answer any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", token)
	request.Header.Set("Content-Type", "application/json")
	text, err := send(http.DefaultClient, request)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), answer)
}
