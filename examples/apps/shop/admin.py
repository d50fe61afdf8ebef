from django.contrib import admin

from .models import City, Customer, Invoice, Order, OrderLine, Phone, Tag

admin.site.register([City, Tag], search_fields=["name"])
admin.site.register(Invoice)


class PhoneInline(admin.TabularInline):
    model = Phone
    extra = 2


class OrderLineInline(admin.TabularInline):
    model = OrderLine
    extra = 0


admin.site.register(Order, inlines=[OrderLineInline])


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["name", "email", "city", "active", "newsletter"]
    list_filter = ["active", "newsletter"]
    list_per_page = 25
    search_fields = ["name", "email"]
    autocomplete_fields = ["city"]
    filter_horizontal = ["tags"]
    inlines = [PhoneInline]
