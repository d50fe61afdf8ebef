# Usage: ruby seed.rb USER PASSWORD, in Redmine's folder.
require './config/environment'

ActiveRecord::Base.connection.execute('PRAGMA synchronous = OFF')
ActiveRecord::Migration.verbose = false
ActiveRecord::Base.connection.migration_context.migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
Redmine::DefaultData::Loader.load('en')
Setting.notified_events = []

login, password = ARGV
admin = User.find_by!(login: 'admin')
admin.update!(login: login, password: password, must_change_passwd: false, firstname: 'Shop', lastname: 'Tester')
User.current = admin

users = %w[Backend Frontend Design Support].product(%w[Lead Trainee]).map do |team, rank|
  name = "#{team}.#{rank}".downcase
  User.create!(login: name, firstname: team, lastname: rank, mail: "#{name}@example.com", password: password)
end

everywhere = { is_for_all: true, is_filter: true, trackers: Tracker.all }
browser = IssueCustomField.create!(name: 'Browser', field_format: 'list', possible_values: ['Chrome', 'Chrome Mobile', 'Firefox', 'Safari'], **everywhere)
customer = IssueCustomField.create!(name: 'Customer', field_format: 'string', **everywhere)
billable = IssueCustomField.create!(name: 'Billable', field_format: 'bool', edit_tag_style: 'check_box', **everywhere)

projects = ['Webshop', 'Webshop App', 'Warehouse'].each_with_index.map do |name, i|
  project = Project.create!(name: name, identifier: name.parameterize, is_public: false)
  %w[1.0 1.1 2.0].each_with_index { |version, n| project.versions.create!(name: version, effective_date: Date.new(2027, 3 + 3 * n, 1)) }
  %w[Accounts Orders Payments].each { |category| project.issue_categories.create!(name: category) }
  users.rotate(i).first(6).each_with_index { |user, n| Member.create!(project: project, user: user, roles: [Role.givable[n % 3]]) }
  project.reload
end

places = ['Checkout', 'Guest checkout', 'Cart', 'Search', 'Invoice', 'Invoice export', 'Returns']
faults = ['is slow', 'shows the wrong total', 'loses the address', 'needs a translation', 'fails on a second try']
cases = ['', ' on phones', ' for new customers', ' after signing in']
cases.product(faults, places).each_with_index do |(where, fault, place), i|
  project = projects[[0, 0, 1, 0, 2, 0][i % 6]]
  issue = Issue.new(project: project, tracker: Tracker.sorted[i / 2 % 3], author: users[i % 8], subject: "#{place} #{fault}#{where}")
  issue.update!(
    description: "Seen in order #{5001 + i}.", priority: IssuePriority.active[i * 3 % 5],
    assigned_to: project.assignable_users[i % 5], category: project.issue_categories[i % 4], fixed_version: project.versions[i / 3 % 4],
    start_date: Date.new(2027, 1, 4) + i, due_date: (Date.new(2027, 2, 1) + i if i.even?),
    custom_field_values: { browser.id => browser.possible_values[i % 4], customer.id => ['Alder Café', 'Alder Hotel', ''][i % 3], billable.id => (i % 2).to_s }
  )
  issue.reload.update!(status: IssueStatus.sorted[i % 11]) if (1..4).cover?(i % 11)
  next unless (i % 4).zero?

  TimeEntry.create!(issue: issue, user: admin, author: admin, hours: 0.5 + i % 7, spent_on: Date.new(2026, 11, 2) + i / 4, activity: TimeEntryActivity.first)
end
