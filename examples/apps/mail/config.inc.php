<?php
$home = getenv('HOME');
$config = [
    'db_dsnw' => "sqlite:///$home/data.db",
    'imap_host' => '127.0.0.1:' . getenv('IMAP_PORT'),
    'smtp_host' => '127.0.0.1:' . getenv('SMTP_PORT'),
    'smtp_user' => '',
    'smtp_pass' => '',
    'managesieve_host' => '127.0.0.1:' . getenv('SIEVE_PORT'),
    'mail_domain' => 'example.com',
    'des_key' => 'only-for-loopback-24-key',
    'temp_dir' => "$home/tmp",
    'log_dir' => $home,
    'enable_spellcheck' => false,
    'session_lifetime' => 600,
    'plugins' => ['archive', 'managesieve'],
    'archive_mbox' => 'Archive',
];
