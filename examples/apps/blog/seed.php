<?php
// Usage: php seed.php USER PASSWORD
define('WP_INSTALLING', true);

// WordPress leaves these two to whoever defines them first. One would send mail.
function wp_new_blog_notification() {}
function wp_install_defaults() {
	wp_insert_term('Uncategorized', 'category');
}

require 'site/wp-load.php';
require 'site/wp-admin/includes/upgrade.php';

add_filter('pre_http_request', fn() => new WP_Error('offline'));
$user = wp_install('Corner Shop', $argv[1], "$argv[1]@example.com", false, '', $argv[2])['user_id'];
update_option('show_avatars', 0);
update_user_meta($user, 'wp_persisted_preferences', ['core/edit-post' => ['welcomeGuide' => false], '_modified' => date('c')]);

$menu = wp_create_nav_menu('Main');
foreach (['Home', 'Shop', 'Blog', 'Contact'] as $i => $title) {
	wp_update_nav_menu_item($menu, 0, [
		'menu-item-title' => $title,
		'menu-item-url' => home_url('/' . strtolower($title)),
		'menu-item-position' => $i + 1,
		'menu-item-status' => 'publish',
	]);
}
