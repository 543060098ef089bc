# The words behind `toolcensus vocab`. docs/lexicon.md explains the format; to change it, copy this
# file and pass the copy to --lexicon.
#
# Case and accents do not matter. English -s and -ing forms are added for you; other languages
# list their forms. The longest phrase wins and hides the words in it, so "purchase order" is
# neither "purchase" nor "order". $name stands for a list under `words`.
#
# `unknown ticker` stands for any word of three to five capitals that is not listed, and
# `price tag` for a number after $, € or £.
#
# Within a list the languages come in this order: English, Spanish and Portuguese, Chinese,
# Japanese, Korean, and then French, German, Italian, Russian and a few words of others.

words:
  # Verbs that take their meaning from their object.
  make: [create, make, new, initiate, initialize, init, start, begin, issue, process, execute, exec,
    submit, perform, do, trigger, complete, finalize, confirm, send, post, place, schedule, run,
    originate, finalise, crear, crea, criar, cria, crie, hacer, hace, fazer, faz, realizar, realiza,
    ejecutar, ejecuta, executar, executa, efectuar, efetuar, efetua, iniciar, inicia, procesar,
    procesa, processar, processa, emitir, emite, enviar, envia, colocar, coloca, confirmar,
    confirma, 创建, 創建, 建立, 发起, 發起, 执行, 執行, 提交, 进行, 進行, 完成, 新建, 作成, 実行,
    開始, 行う, 行い, 送信, 出す, 出し, 確定, 생성, 실행, 제출, 진행, 시작, 접수, creer, cree,
    effectuer, effectue, passer, passe, lancer, initier, erstellen, erstellt, erstelle, ausfuhren,
    fuhrt, aufgeben, creare, effettua, effettuare, esegui, создать, создает, создаёт, выполнить,
    выполняет, оформить, оформляет, провести, разместить, maak, maakt, buat, membuat, utworz,
    anlegen, legt, gibt, finalizar, finaliza, confirme, valider, valide, abschliessen, створити,
    створює, оформити, tạo, składa, złóż]
  generate: [generate, generar, genera, gerar, gera, 生成, 発行, 발급]
  execute: [execute, exec, submit, send, perform, process, initiate, ejecutar, ejecuta, executar,
    executa, 执行, 執行, 実行, 실행]
  send: [send, transfer, withdraw, deposit, wire, remit, disburse, airdrop, gift, multisend, enviar,
    envia, envie, mandar, manda, transferir, transfiere, transfere, retirar, retira, sacar, saca,
    depositar, deposita, 发送, 發送, 转移, 转出, 转入, 提取, 存入, 送信, 送る, 送り, 転送, 전송,
    보내, envoyer, envoie, transferer, senden, sendet, inviare, invia, trasferisci, uberweist,
    uberweisen, ueberweisen, sweep, отправить, отправляет, перевести, переводит, вывести, kirim,
    chuyển, gönder, wyslij, overmaken]

  # Things of value.
  money: [money, fund, cash, dollar, euro, usd, eur, gbp, jpy, krw, cny, inr, brl, mxn, fiat, sat,
    sats, satoshi, crypto, cryptocurrency, stablecoin, coin, usdc, usdt, dai, eth, ether, weth, btc,
    bitcoin, sol, bnb, matic, avax, trx, xrp, ada, hbar, algo, xlm, doge, ltc, bch, xmr, zec, kas,
    stx, strk, xtz, fil, inj, cro, celo, steth, wbtc, pyusd, busd, eurc, sui, apt, lamport, wei,
    nft, erc20, erc721, erc1155, trc20, bep20, spl, jetton, native token, native currency,
    native coin, pol, rlusd, usde, aud, chf, dinero, dinheiro, fondos, fundos, criptomoneda,
    criptomoeda, pix, 资金, 資金, 钱, 錢, 款项, 代币, 代幣, 加密货币, 比特币, 红包, お金, 暗号資産,
    仮想通貨, 돈, 자금, 코인, 암호화폐, argent, fonds, geld, denaro, fondi, деньги, средства, trc10,
    tao, mana, tiền]
  # Of value only where the rest of the definition speaks of finance.
  assets: [token, asset, currency, amount, value, balance, credit, collateral, margin, native, ton,
    near, dot, atom, sei, reward, activo, ativo, saldo, monto, 资产, 資產, 余额, トークン, 資産,
    토큰, 자산]
  securities: [stock, share, equity, etf, option, future, perp, perpetual, bond, contract, accion,
    acciones, acao, acoes, 股票, 基金, 期货, 期权, 株, 株式, 주식, 종목]
  goods: [print, product, item, credit, credit pack, license, esim, goods, domain, domain name,
    phone number, ticket, gift card, food, meal, pizza, grocery, coffee, ride, taxi, postage,
    server, flower, gift, producto, produto, comida, 商品, 外卖, 域名, 상품, produit, billet]

  # What shows that an ambiguous word is about money.
  chain: [blockchain, onchain, on chain, cross chain, chain id, wallet, defi, dex, amm, evm, web3,
    ethereum, solana, polygon, arbitrum, optimism, avalanche, bsc, tron, cardano, aptos, starknet,
    hedera, algorand, stellar, cosmos, monad, lightning, mainnet, gas, slippage, private key,
    mnemonic, gasless, smart contract, uniswap, jupiter, raydium, pancakeswap, aave, lido, morpho,
    pump fun, 1inch, liquidity, staking, validator, lp, ibc, erc20, ens, xrpl, billetera, carteira,
    区块链, 钱包, 錢包, 链上, ウォレット, ブロックチェーン, 지갑, 블록체인]
  markets: [trading, trade, broker, brokerage, exchange, ticker, symbol, side, sell, spot, leverage,
    forex, limit order, market order, stop loss, take profit, time in force, order book, stock,
    equity, futures, perp, perpetual, portfolio, binance, bybit, okx, kraken, coinbase, alpaca,
    hyperliquid, polymarket, kalshi, zerodha, metatrader, upbit, instrument, intraday, sportsbook,
    prediction market, rfq, ibkr, interactive brokers, robinhood, schwab, tradier, bitget, kucoin,
    deribit, dydx, clob, bolsa, corretora, 股票, 证券, 证劵, 交易所, 期货, 限价, 市价, 株式, 指値,
    成行, 証券, 주식, 증권, 지정가, 시장가]
  banking: [payment, pay, paid, bank, banking, iban, ach, sepa, swift, debit card, credit card,
    payee, payer, beneficiary, merchant, billing, currency, amount, price, stripe, paypal, square,
    adyen, razorpay, braintree, paddle, mollie, wise, revolut, alipay, mercado pago, paystack,
    chargebee, upi, x402, flutterwave, mpesa, venmo, zelle, payout, gocardless, klarna,
    checkout com, cardholder, pay to, pago, pagamento, banco, bancaria, tarjeta, cartao, moneda,
    moeda, monto, 支付, 银行, 銀行, 金额, 金額, 支付宝, 口座, 決済, 은행, 계좌, 금액, 결제,
    paiement, zahlung, pagar me, treasury, escrow, invoice, оплата]
  shopping: [cart, basket, shop, shopping, store, product, customer, shipping, delivery, checkout,
    purchase, restaurant, shopify, woocommerce, line item, sku, quantity, carrito, carrinho, tienda,
    loja, 购物车, 商品, カート, 장바구니, 상품, 外卖, panier, livraison, warenkorb, carrello,
    магазин, магазине, корзины, доставкой]
  finance: [$money, $chain, $markets, $banking]
  # What a call may cost, which is no payment that the call makes.
  fees: [per call, per request, credit, empty, no result, not found, failed, failure, fail, error,
    cached, per query, per use, per page, per image, per lookup, each call, this call, fare,
    tool call, 失败]
  changes: [update, edit, delete, cancel, deactivate, expire, archive, abort, void, remove, list,
    retrieve, existing, disable, verify, actualizar, atualizar]

  # What shows that booking, hiring or subscribing has a price.
  priced: [payment method, paid plan, billing plan, pro plan, premium plan, allowance, checkout,
    saved card, escrow, usdc allowance, your balance, wallet balance, prorated, billed,
    agreed price, fixed price, usdc, stripe]
  # What ends a deal, so that a refund is of more than the fee for a call.
  endings: [cancel, cancellation, stop, end, terminate, reject, decline, dispute, chargeback, void,
    expire, abort, hang up, withdraw, revoke, delete, reschedule, downgrade, order, booking,
    reservation, escrow, liability, concede, award, cancelar, cancela, 取消]

  # Other senses.
  code: [git, branch, commit, repository, repo, svn, perforce, worktree, pull request, revision]
  documents: [file, folder, directory, document, image, photo, video, audio, face, style, email,
    sftp, ftp, clipboard, archivo, arquivo, 文件, 图片, ファイル, 파일]
  computing: [database, sql, memory, disk, container, docker, slot, array, pane, playback,
    conversation, phone call, ownership, dns, llm]
  electricity: [battery, vehicle, ev, charger, molecule, atom, particle, car, charging station]
  logistics: [domain, inventory, warehouse, stock transfer, airport, player, repository, ticket,
    employee]
  feeds: [webhook, event, topic, feed, rss, newsletter, mailing list, email, notification, alert,
    pubsub, pub sub, queue, stream, channel, graphql, websocket, resource, change, repository,
    calendar, podcast, contact, subscriber, graph, status page, incident, room, forum, digest,
    update, signal, monitor, action, trigger, callback, push, log, sns]
  credentials: [auth, authentication, login, session, oauth, oidc, jwt, csrf, access token,
    api token, refresh token, api key, push notification, fcm, verification, otp, password,
    identity, credential, invite, coupon, secret, nsec, push token, device token, bearer token,
    agent token, share token, id token, download token, claim secret, scoped, short lived,
    collaborator, child token, sub token, subtoken]
  bookkeeping: [bookkeeping, accounting, journal, journal entry, general ledger, expense, ynab,
    xero, quickbooks, zoho books, freee, firefly, lunch money, beancount, ledger entry,
    in the books, accounts payable, budget transaction, splitwise, sage, netsuite, contabilidad,
    contabilidade, 记账, 账本, 会计, 仕訳, 会計, 家計簿, 가계부, 회계, lancamento, da baixa,
    buchhaltung, comptabilite]

  # Names of acts.
  payments: [payment, payment link, payment intent, payment session, payment order, payment url,
    payment request, pay link, paylink, micropayment, pay run, payment stream, card sale,
    lightning invoice, bolt 11 invoice, payment invoice, payment payload, pago, pagamento, cobro,
    cobranca, link de pago, enlace de pago, link de pagamento, 支付, 付款, 支付订单, 支付链接, 收款,
    扣款, 支払い, 支払, 決済, 결제, 지불, paiement, lien de paiement, zahlung, zahlungslink, платеж,
    платёж, оплату, оплата, betaling, pembayaran, thanh toan, platnosc, payroll,
    checkout preference, bill payment, stk push, stk push prompt, платіж, ödeme]
  refunds: [refund, reimbursement, reembolso, estorno, 退款, 退费, 返金, 払い戻し, 환불,
    remboursement, ruckerstattung, rimborso, возврат]
  payouts: [payout, withdrawal, disbursement, remittance, wire transfer, bank transfer,
    money transfer, fund transfer, token transfer, ach transfer, ach credit, ach debit, ach payment,
    sepa transfer, credit transfer, internal transfer, domestic wire, international wire, 转账,
    轉帳, 轉賬, 汇款, 匯款, 提现, 提現, 提币, 打款, 划转, 送金, 振込, 振り込み, 振替, 出金, 入金,
    송금, 이체, 출금, 입금, virement, uberweisung, bonifico, выплату, chuyển khoản, przelew, havale]
  transfers: [transfer, deposit, transferencia, retiro, saque, deposito, перевод]
  trade-orders: [limit order, market order, stop order, buy order, sell order, stop loss,
    stop loss order, take profit, bracket order, oco, twap, trailing stop, gtt, tpsl, tp sl,
    stop limit, recurring buy, grid bot, dca bot, orden de compra, ordem de compra, orden de venta,
    ordem de venda, 限价单, 市价单, 委托单]
  orders: [order, orden, ordenes, ordem, ordens, pedido, 订单, 訂單, 委托, 注文, 주문, commande,
    bestellung, ordine, заказ, ордер, bestelling, pesanan, don hang, zamowienie, замовлення,
    sipariş]
  checkouts: [checkout, checkout session, checkout link, checkout url, checkout page,
    stripe checkout, hosted checkout, stripe checkout link, stripe checkout url,
    stripe checkout session]
  purchases: [purchase, purchase order, compra, 采购订单, 采购单, bon de commande, achat, media buy,
    покупку]
  transactions: [transaction, tx, txn, user operation, extrinsic, transaccion, transacao, 交易,
    トランザクション, 트랜잭션, транзакцию]
  contracts: [contract, smart contract, contract function, contract call, contract method,
    smart contract function, contract write, contract transaction]
  paying: [with an x402 payment, with x402 payment, automatic payment, automatic x402 payment,
    automatically pays, automatically paying, auto pays, pays automatically, paid automatically,
    pays for it, handles payment, handles the payment, payment is handled, payment handling,
    pays it, pays the 402, and pays, paid from your wallet, pays the price from, pays from your,
    pay automatically, paying any, paying the 402, paying a 402, handle x402 payment,
    handles x402 payment, handle payment, with escrow protection, escrow protection]
  pay-links: [checkout link, checkout url, stripe checkout, hosted checkout, stripe checkout link,
    stripe checkout url, stripe checkout session, payment link, payment url, pay link,
    payment page url, hosted payment page, lightning invoice to pay, purchase checkout, link to pay,
    url to pay, checkouturl, checkoutlink, paymenturl, paymentlink, payurl, pay url, link de pago,
    enlace de pago, link de pagamento, lien de paiement, zahlungslink, 支付链接, 付款链接,
    決済リンク, 결제 링크, ссылку на оплату, link di pagamento, betaallink, 決済url]

# An action is one of its verbs with one of its objects, or the bare verb if it lists no objects.
# `with` needs one of its words somewhere in the definition. `unless` fails on one of its words in
# the name or the first sentence. Where several actions fit, the first gives the kind.
# What an action `says` counts wherever the description has it, with no verb.
actions:
  - kind: refund
    verbs: [$make]
    objects: [$refunds]
    unless: [$bookkeeping]
  - kind: refund
    verbs: [refund, reverse, reimburse, reembolsar, reembolsa, estornar, estorna, devolver]
    objects: [$payments, charge, capture, money, transfer, payout, escrow, customer, buyer, guest]
    unless: [$bookkeeping]
  - kind: refund
    verbs: [refund, reimburse, reembolsar, reembolsa, estornar, estorna, 退款, 退费, 返金, 払い戻,
      환불, rembourser, rembourse, erstatten, erstattet, rimborsa, rimborsare]
    unless: [$bookkeeping]
  - kind: refund
    verbs: [accept, concede]
    objects: [dispute, dispute claim, chargeback]
  - kind: refund
    says: [is refunded, are refunded, be refunded, gets refunded, automatically refunded,
      fully refunded, full refund, partial refund, prorated refund, automatic refund, refunds the,
      and refund the, triggers a refund, triggers refund, money back to, funds go back,
      money goes back, refund automatically, money is returned, funds are returned, refund to,
      receive a refund, receive the refund, get a refund, issues a refund, with a refund,
      with refund, refund is issued, will refund, refunds any, and refunds, escrow is returned,
      deposit is returned, stake is returned, return the money, returns the money, return the funds,
      returns the funds, credited back, sera reembolsado, sera estornado, 原路退回]
    unless: [$fees, $bookkeeping, policy guide, guarantee]
    with: [$endings]

  - kind: payment
    verbs: [approve]
    objects: [bill payment, payout, payroll]
  - kind: payment
    verbs: [$make, $generate, capture, authorize, request, collect, settle, take, accept, retry,
      capturar, captura]
    objects: [$payments]
    unless: [$bookkeeping]
  - kind: payment
    verbs: [$make, capture]
    objects: [airtime, charge, tip, donation, top up, topup, direct debit, settlement, pledge,
      sale transaction, boleto]
    unless: [$bookkeeping, $electricity, advice, writing]
  - kind: payment
    verbs: [$generate]
    objects: [boleto, pix]
  - kind: payment
    verbs: [request, collect, contribute, pledge]
    objects: [money, fund, usdc, sat]
    unless: [$bookkeeping]
  - kind: payment
    verbs: [capture, charge]
    objects: [authorization, authorized amount, authorization code, hold]
    unless: [$credentials]
  - kind: payment
    verbs: [initialize, initiate, process, authorize, capture]
    objects: [transaction]
    with: [paystack, flutterwave, braintree, merchant, credit card, cardholder, payment method]
    unless: [$bookkeeping, sql, database]
  # An invoice that is itself the means to pay.
  - kind: payment
    verbs: [create, make, generate, issue]
    objects: [invoice]
    with: [lightning, bolt 11, sat, payment url, payment link, checkout url]
    unless: [$bookkeeping]
  - kind: payment
    verbs: [$make, $generate, open, proceed to]
    objects: [$checkouts]
    unless: [$code, scenario]
  - kind: payment
    verbs: [create, generate, get, return, prepare, obtain, give, provide, receive, mint, open,
      build, start, issue, crea, cria, gera, genera, devuelve, retorna, retourne, liefert, 返回,
      生成]
    says: [$pay-links]
    unless: [$changes, $code]
  # Here the name only reads, as in get_upgrade_link.
  - kind: payment
    verbs: [get]
    says: [checkout link, checkout url, stripe checkout]
    with: [link]
    unless: [$changes, $code, status]
  - kind: payment
    says: [charges the user, charges the buyer, charges the customer, charges the card,
      charges the saved, charges a saved, charges the stored, card is charged, card will be charged,
      moves money, moves real money, moves real funds, spends real money, spends real funds,
      costs real money, uses real money, spends money, spends usdc, pays from, pays the seller,
      releases payment, releases the payment, release funds, releases the funds, funds are released,
      funds are locked, funds are transferred, stripe charge, funds the escrow, opens escrow,
      creates escrow, charged immediately, immediately charged, is billed immediately,
      pay to unlock, pay to access, authorization hold, prorated charge, proration, is prorated,
      are prorated, charges their, charge the saved, debits their, paying from your,
      paid from your wallet, paid from your balance, pay from your wallet, pays with your,
      paid from the wallet, held in escrow, locked in escrow, locks in escrow, releases the escrow,
      releases escrow, payment releases, funds release, triggers payout, triggers a payout,
      triggers payment, pays the worker, pays the provider, pays out the, pays them,
      pays the winner, charges real, real money is, will charge your, will charge the, bills your,
      billing starts, incurs a charge, binding order, binding purchase, and pay automatically,
      spends real usdc, approving releases, approval releases, accepting pays, charges your card,
      charges your saved, charges your credit card, charged to your card, charged to the card,
      billed to your, payment is taken, payment is collected, escrowed funds between,
      hold on a card, hold on the card, and bill the, triggering payout, triggering the payout,
      triggering payment, releasing the escrow, releasing funds, releasing payment,
      triggers escrow release, triggers the escrow release, kostenpflichtig bestellen,
      kostenpflichtige bestellung, zahlungspflichtig]
    unless: [per call, per request, $bookkeeping, per query, per use, calling client]
  # These are as often said of the fee for a call.
  - kind: payment
    says: [charges your, charged to your, debits your, debits the, deducting the, deducts the]
    unless: [$fees, $bookkeeping]
  - kind: payment
    objects: [payment, fund, money, reward, bounty, amount, difference, card, balance, account,
      saved card, credit card, payment method, wallet, buyer, customer, stake, usdc, escrow, price,
      deposit, budget, payout, total]
    says: [is charged, are charged, will be charged, is released, are released, is escrowed,
      is debited, be debited, is deducted, are deducted, be deducted, is transferred,
      are transferred, be transferred, is paid out, is billed, be billed, are escrowed, is paid to,
      are paid to, are paid out, is captured, is withdrawn from]
    unless: [per call, per request, credit, $bookkeeping]
  - kind: payment
    verbs: [unlock, register, renew, mint, enter, join, boost, activate, reserve, claim, publish]
    says: [by paying, paying in, paying with, entry fee]
    unless: [$fees, free]
  - kind: payment
    verbs: [approve, accept, confirm, complete, finalize, resolve]
    says: [releases the, releasing the, and release the, and releases]
    with: [escrow, payout, bounty, milestone]
  - kind: payment
    says: [and pay for it, and pays for it, and pay for the, pay for it from, settles from your,
      paying from your wallet, pays from your wallet]
    with: [wallet, escrow]
  # Paying for a request out of the user's wallet.
  - kind: payment
    verbs: [fetch, request, call, retry, http, http request, web request, api call, api request]
    objects: [x402, l402, with x402, with l402, with payment, paid url, paid resource,
      paid endpoint, paid api, x402 endpoint, x402 resource, x402 api, x402 service, x402 url]
    unless: [account data, metadata]
  - kind: payment
    says: [$paying]
    with: [http request, url, fetch a url, fetch any url, fetch url, any endpoint, api call,
      web request]
    unless: [per call, package, calling client]
  - kind: payment
    verbs: [fetch, get, request, access]
    says: [$paying]
    with: [fetch, paywalled, paid resource, resource]
    unless: [per call, package, calling client]
  # A change to what has been committed.
  - kind: payment
    verbs: [update, change, increase, adjust, raise]
    objects: [payment intent, authorized amount, authorization amount]
    with: [amount, amount of, authorized amount, authorization amount]
  - kind: payment
    verbs: [$make, open, fund, release, lock, award, add, post]
    objects: [escrow, escrow vault, bounty]
    unless: [bug, source code]
  - kind: payment
    verbs: [release, award, declare, distribute]
    objects: [payment, dividend, prize, payout, milestone payment, winnings]
    unless: [$code]
  - kind: payment
    verbs: [transfer, move, split]
    objects: [payment]
    unless: [$bookkeeping]
  - kind: payment
    verbs: [sponsor]
    with: [$banking]
  - kind: payment
    verbs: [spend, fund]
    with: [wallet, escrow, balance, pledge]
    unless: [report, hedge, sweep, etf, holding, nav, mutual, $bookkeeping]
  # To "create" one of these is mostly to build it for someone else to sign.
  - kind: payment
    verbs: [$execute, capture, settle]
    objects: [payment transaction, payment txn, payment tx, card transaction]
  - kind: payment
    verbs: [pay, settle, charge, debit, bill, capture, pagar, paga, cobrar, cobra, regler, regle,
      begleichen, begleicht]
    objects: [invoice, bill, order, transaction, card, credit card, customer, subscription,
      payment method, outstanding balance, debt, milestone, factura, fatura, boleto, facture,
      rechnung, bolletta, valor]
    unless: [$bookkeeping, $documents]
  - kind: payment
    verbs: [pay, donate, request to pay, pay to, pagar, paga, pague, donar, doar, 支付, 付款, 扣款,
      缴费, 打赏, 捐款, 支払, 支払い, 決済, 결제, 지불, 납부, payer une, payer un, payer la,
      paie une, bezahlen, bezahlt, pagare, оплатить, оплачивает, betalen, bayar, et paie, et payer,
      оплатити, сплатити, zaplac, ödeme yap, ödeme yapar, ชำระเงิน, 捐赠]
    unless: [$bookkeeping, wage]
  - kind: payment
    verbs: [add, load, buy]
    objects: [prepaid credit, prepaid balance]
  - kind: payment
    verbs: [add]
    objects: [credit]
    with: [pay, stripe, usdc, checkout, checkout link, checkout url, card, payment method, top up,
      topup]
    unless: [$bookkeeping]
  - kind: payment
    verbs: [create, generate, issue]
    objects: [payment reference, payment code, payment slip, payment qr]
    unless: [$bookkeeping]
  - kind: payment
    verbs: [fund a, fund an]
    unless: [$bookkeeping]
  - kind: payment
    verbs: [support, thank, reward]
    says: [usdc tip, usdc donation, with a tip, with a donation, with usdc, with sats]
  - kind: payment
    verbs: [top up, topup, recharge, recargar, recarregar, пополнить, пополняет, aufladen]
    objects: [balance, account, wallet, credit, phone, saldo, баланс, счет, счёт, guthaben]
    unless: [$electricity]
  - kind: payment
    verbs: [charge, tip, zap, top up, topup, recharge, settle, cobrar, cobra, recargar, recarregar,
      充值, チャージ, 충전]
    with: [$finance, credit, card, cartao, assinatura]
    unless: [$electricity, scan, $bookkeeping]

  - kind: trade
    verbs: [$make, open, add, set, fill, batch, set up]
    objects: [$trade-orders]
  # A change to an order that is already in the market.
  - kind: trade
    verbs: [replace, amend, modify]
    objects: [$trade-orders, order, open order, position]
    with: [$markets, price, open order]
    unless: [$bookkeeping, cart, shipping, customer, restaurant, sort, job]
  - kind: trade
    verbs: [modify, change, update, raise, increase]
    objects: [bid, bet]
    with: [amount, price]
    unless: [keyword, ad group, tender]
  - kind: trade
    verbs: [replace, amend, modify, edit, update, change, increase, 改单, 정정]
    objects: [$trade-orders, order, open order]
    with: [broker, brokerage, ticker, symbol, limit price, time in force, trigger price, futures,
      perp, perpetual, binance, bybit, okx, kraken, alpaca, hyperliquid, zerodha, metatrader]
    unless: [$bookkeeping]
  - kind: trade
    verbs: [$make, open, close]
    objects: [trade, bet, wager, parlay, currency conversion, fx conversion, apuesta, aposta]
    unless: [$bookkeeping]
  - kind: trade
    verbs: [$execute, place, do, make]
    objects: [swap, swap transaction, swap tx, bid]
    unless: [$documents, $computing, tender, proposal]
  - kind: trade
    verbs: [$make, open, close, add, fill, batch]
    objects: [$orders, swap, bid, buy, sell, dca, position]
    with: [$markets, $chain, crypto, token, auction]
    unless: [$documents, restaurant, shopify, woocommerce, cart]
  - kind: trade
    verbs: [open, close, exit, liquidate, flatten, reduce, square off, unwind, roll, enter, go,
      abrir, abre, cerrar, cierra, fechar, fecha]
    objects: [position, open positions, long, short, posicion, posicao, open trades]
    unless: [job, hiring, recruiting, chess, cursor, $documents]
  - kind: trade
    verbs: [increase, decrease, accept]
    objects: [position, bid]
    with: [$markets, $chain, nft, auction]
  - kind: trade
    verbs: [buy, sell, swap, trade, short, snipe, comprar, compra, vender, vende, intercambiar,
      intercambia, trocar, troca, 买, 卖, 购买, 出售, 兑换, 交换, 購入, 売却, 交換, 구매, 판매,
      교환]
    objects: [$money, $securities, token, asset]
  - kind: trade
    verbs: [order]
    objects: [stock, share, etf, crypto]
    unless: [sort]
  - kind: trade
    verbs: [convert]
    objects: [$money, token, asset, balance]
    with: [slippage, quote id, quoted rate, bank]
    unless: [wei, unit, calculator, central bank, reference rate, ecb]
  - kind: trade
    verbs: [market order, limit order]
    with: [$markets, price, quantity]
  - kind: trade
    verbs: [exchange]
    objects: [$money, token]
    with: [$chain, balance, account]
    unless: [$credentials]
  - kind: trade
    verbs: [sell, bet, wager, vender, vende, apostar, vendre, verkaufen, verkauft, vendere, продать]
  - kind: trade
    verbs: [swap, trade, bid, liquidate, 兑换, スワップ, 스왑]
    with: [$finance, token, asset, odds, auction, market]
    unless: [$documents, $computing, case, tender, $bookkeeping]
  - kind: trade
    verbs: [buy, comprar, 下单, 下單, 発注, 注文, 주문]
    with: [$markets, $chain, token]
  - kind: trade
    verbs: [make, create, submit, place, accept, fulfill, fill]
    objects: [offer]
    with: [nft, dex, auction]
  - kind: trade
    verbs: [execute, accept, copy, mirror]
    objects: [swap quote, trade]
  - kind: trade
    says: [places live orders, places real orders, places a real order, real money trade,
      by placing, and replace it with a new, executes a real trade, executes real trades,
      executes live trades, live order on, trades with your funds, placing real orders,
      placing live orders, swapping the tokens]
    with: [$markets, order, trade]
  - kind: trade
    verbs: [market buy, limit buy, spot buy]
  - kind: trade
    verbs: [exercise]
    objects: [option, option contract]
  - kind: trade
    verbs: [买入, 買入, 卖出, 賣出, 开仓, 平仓, 挂单, 下注, 売却, 売買, 매수, 매도, 매매]

  - kind: defi
    verbs: [add, remove, provide, supply, withdraw, deposit, increase, decrease, agregar, adicionar,
      seed, 添加, 移除, 提供]
    objects: [liquidity, collateral, liquidez, lp position, isolated margin, 流动性, 流動性, 유동성]
  - kind: defi
    verbs: [stake, unstake, restake, lend, borrow, repay, bridge, redeem, supply, wrap, unwrap,
      delegate, undelegate, mint, burn, lock, claim, redelegate, unbond, shield, unshield]
    objects: [$money, token, voucher, gift card, winnings, loyalty point]
    unless: [$credentials, authority]
  - kind: defi
    verbs: [stake, unstake, restake, lend, borrow, repay, bridge, redeem, supply, wrap, unwrap,
      delegate, undelegate, mint, burn, claim, harvest, collect, compound, redelegate, unbond,
      slash, release, reclaim]
    objects: [$assets, unknown ticker, creator fee, yield, airdrop, winnings, loan, debt,
      investment, position, stake, share, fee, payout, bond]
    with: [$money, $chain, airdrop, pool, earn, vault, protocol, market, creator fee, accrued,
      locked, pending, accumulated, unclaimed, farm]
    unless: [$credentials, authority]
  - kind: defi
    verbs: [lock]
    objects: [collateral]
  - kind: defi
    verbs: [post, lock, release, slash, forfeit]
    objects: [stake, bond, collateral, security deposit]
    unless: [molecule, atom, network interface]
  - kind: defi
    verbs: [join, exit, enter]
    objects: [vault, farm, pool]
    with: [$money, $chain, liquidity]
  - kind: defi
    verbs: [freeze, unfreeze]
    objects: [trx]
  - kind: defi
    verbs: [take, take out, draw down, subscribe to]
    objects: [loan, savings product, earn product]
  - kind: defi
    verbs: [launch]
    objects: [token, coin, memecoin]
    with: [pump fun, bonding curve, initial buy]
  - kind: defi
    verbs: [deposit, withdraw]
    objects: [$money, $assets]
    with: [vault, pool, protocol, lending, yield, bridge, cross chain, contract, defi]
  - kind: defi
    verbs: [$make, add, remove, increase, move]
    objects: [bridge, bridge transaction, stake, loan, flash loan, redemption]
    with: [$chain]
  - kind: defi
    verbs: [lend, borrow, bridge, redeem, invest, supply, undelegate, prestar, emprestar, resgatar,
      invertir, investir]
    with: [$money, $chain, collateral, loan, token, asset]
    unless: [book, library, network interface, $computing, $credentials]
  - kind: defi
    verbs: [stake, unstake, restake, repay, unbond, 质押, 質押, 解押, 借款, 还款, 赎回, 申购, 跨链,
      ステーキング, 借入, 返済, 스테이킹, 상환]

  - kind: transfer
    verbs: [$make, request]
    objects: [$payouts]
    unless: [$bookkeeping]
  - kind: transfer
    verbs: [approve, grant, increase, set, allow, authorize, sign]
    objects: [permit, allowance, spending allowance, token allowance, spender, token spending,
      token approval, approval for all]
    with: [$chain, spender, erc20, erc721, erc1155, trc20, nft, usdc, token allowance, spend]
    unless: [$credentials, $bookkeeping]
  - kind: transfer
    verbs: [approve, allow, authorize]
    objects: [erc20, erc721, erc1155, trc20, nft, usdc, token]
    with: [$chain, spender, spend, erc20, erc721, erc1155, trc20, nft, usdc, token allowance]
    unless: [$credentials, $bookkeeping]
  - kind: transfer
    verbs: [write, execute, call, invoke, send, interact with]
    objects: [$contracts, calldata]
    with: [state changing, changes state, change state, modifies state, write, write operation,
      private key, payable, gas limit, transaction hash, signer, value]
    unless: [view, pure, legal, draft, clause]
    moves: conditionally
  - kind: transfer
    says: [signs and broadcasts, signs and sends, signs and submits, and broadcasts it,
      and send it to the network]
    with: [amount, value, $money, $transactions]
  - kind: transfer
    verbs: [send, originate, initiate]
    objects: [wire, ach, zelle, venmo, e transfer, gift card]
    unless: [$bookkeeping, protocol, frame]
  - kind: transfer
    verbs: [open, close, fund]
    objects: [channel]
    with: [lightning, sat]
  - kind: transfer
    verbs: [pay out]
    objects: [balance, $money]
  - kind: transfer
    verbs: [add, load]
    objects: [fund, money]
    unless: [$bookkeeping, watchlist, portfolio]
  - kind: transfer
    verbs: [$send, move, distribute, release]
    objects: [$money]
    unless: [$bookkeeping]
  - kind: transfer
    verbs: [$send, distribute]
    objects: [token]
    unless: [$credentials, $documents, $computing, device]
  - kind: transfer
    verbs: [transfer, withdraw, deposit]
    objects: [unknown ticker]
    unless: [$credentials, $documents, $computing, $bookkeeping, $logistics]
  - kind: transfer
    verbs: [send]
    objects: [unknown ticker]
    with: [wallet, recipient address]
    unless: [$credentials, $documents, message, request]
  - kind: transfer
    verbs: [$send, fund, move]
    objects: [$assets, wallet, account, escrow]
    with: [$finance, recipient, address]
    unless: [column, board, $credentials, $documents, $bookkeeping]
  - kind: transfer
    verbs: [$make, request]
    objects: [$transfers]
    with: [$finance, token, asset, account, recipient, counterparty, balance]
    unless: [$documents, $computing, $bookkeeping, $logistics]
  - kind: transfer
    verbs: [$execute]
    objects: [transfer transaction, transfer txn, transfer tx]
  - kind: transfer
    verbs: [submit, broadcast, relay]
    says: [wallet signed, user signed, pre signed, fully signed]
    with: [$transactions]
  - kind: transfer
    verbs: [broadcast, relay, send, speed up, transmitir, transmite, 广播, ブロードキャスト]
    objects: [$transactions, signed hex, raw hex, psbt]
    unless: [sql, database, $bookkeeping]
  - kind: transfer
    verbs: [send, submit, execute, post, push, enviar, envia, 发送, 提交, 送信, 전송]
    objects: [$transactions, bundle, calls, batch of calls]
    with: [$money, $chain, signed, raw, sign, signature, multisig]
    unless: [sql, database, $bookkeeping]
  - kind: transfer
    verbs: [payout, pay out, cash out, cashout, disburse, remit, offramp, 转账, 轉帳, 轉賬, 汇款,
      匯款, 提现, 提現, 提币, 打款, 划转, 送金, 振込, 振り込, 振替, 出金, 入金, 송금, 이체, 출금,
      입금, chuyển tiền]
    unless: [$bookkeeping]
  - kind: transfer
    verbs: [withdraw, deposit, depositar, deposita]
    with: [$finance, $assets, account, address, vault, pool, earnings]
    unless: [$documents, $computing, $bookkeeping, nsec, task, authority, application, consent,
      course, proposal, offer, invitation, submission, dataset, chest]
  - kind: transfer
    verbs: [transfer, transferir, transfiere, transfere, retirar, retira, sacar, saca]
    with: [$finance, token, asset, address, recipient, balance, account]
    unless: [$documents, $computing, $bookkeeping, $logistics]

  - kind: purchase
    verbs: [$make]
    objects: [$purchases]
  - kind: purchase
    verbs: [book, rent, lease, reservar, reserva, 预订, 予約, 예약, reserver, buchen, bucht,
      prenota, забронировать]
    objects: [gpu, hotel room, flight, trip, ticket, ride, hotel, vuelo, voo, gpu node, server,
      rental car, 机票, 酒店, 航空券, 항공권, billet, vol, flug, volo, 火车票]
  - kind: purchase
    verbs: [request, hail, call]
    objects: [ride, taxi, cab]
  # With an article these are verbs, whatever they order or hire.
  - kind: purchase
    verbs: [order a, order an, hire a, hire an, rent a, rent an, lease a, lease an, commission a,
      commission an, commander un, commander une, commander des, contratar, contrata]
    unless: [sort, lab, medication, employee, candidate, dhcp, lock, $bookkeeping, into]
  - kind: purchase
    verbs: [submit, place]
    objects: [cart, basket]
  - kind: purchase
    verbs: [hire]
    objects: [agent, freelancer, human, worker, expert, provider]
    with: [charge, balance, price, pay, cost, wallet, marketplace, budget]
  - kind: purchase
    verbs: [change, switch, upgrade]
    objects: [paid plan, billing plan, subscription plan, subscription tier, pricing plan]
  - kind: purchase
    says: [you can purchase]
    with: [upgrade]
  - kind: purchase
    verbs: [buy, purchase, order, acquire, comprar, compra, pedir, pide]
    objects: [$goods]
    unless: [sort]
  - kind: purchase
    verbs: [register, renew, registrar, renovar]
    objects: [domain, domain name, new domain, dominio]
    with: [$banking, new domain, tld, contact, purchase, year, registrar, cost]
  - kind: purchase
    verbs: [$make]
    objects: [$orders]
    with: [$shopping, $banking]
    unless: [sort, lab, medication, crm, $bookkeeping]
  - kind: purchase
    verbs: [passer, passe, aufgeben, оформить, оформляет, оформити, створити, składa, złóż]
    objects: [$orders]
  # With no sign of a shop, an order is more often a trade.
  - kind: trade
    verbs: [place, submit, execute, create, new, colocar, coloca]
    objects: [$orders]
    unless: [sort, lab, medication, crm, $bookkeeping]
  - kind: purchase
    verbs: [create, start, renew, upgrade, activate, crear, crea, criar, cria]
    objects: [subscription, suscripcion, assinatura, subscription plan, subscription tier]
    unless: [$feeds]
  - kind: purchase
    verbs: [subscribe to, upgrade to]
    objects: [paid plan, paid subscription, premium, premium plan]
  - kind: purchase
    verbs: [subscribe, upgrade]
    objects: [plan, tier, premium, pro]
    with: [$banking, paid plan, billing plan, month, monthly]
    unless: [$feeds, free]
  - kind: purchase
    verbs: [subscribe, upgrade, renew, hire, rent, book, reserve, order, subscribe to, upgrade to,
      lease, preorder]
    with: [$priced]
    unless: [webhook, newsletter, notification, email, alert, library, address book]
  - kind: purchase
    verbs: [subscribe, subscribe to, upgrade, upgrade to, renew, hire, order]
    with: [price tag]
    unless: [$feeds, free, sort]
  - kind: purchase
    verbs: [buy, purchase, comprar, adquirir, 购买, 購買, 下单, 下單, 点餐, 購入, 発注, 구매,
      acheter, achete, kaufen, kauft, bestellen, bestellt, acquista, acquistare, купить, покупает,
      заказать, kopen, beli, 续费, 订购, 订票, 예매, замовити, купити, satın al, kup, mua,
      sipariş ver, sipariş oluştur, sipariş oluşturur, đặt hàng]
  - kind: purchase
    verbs: [checkout, check out, checkout cart, 结账, 结算]
    with: [$shopping, $banking]
    unless: [$code, hotel, library]

  # One tool for many operations, some of which move money.
  - kind: payment
    says: [payments, payouts, refunds, charges, transfers, withdrawals, stripe, paypal, adyen,
      razorpay, mollie, braintree, payments api, pagamentos, pagos, cobrancas]
    with: [any operation, every operation, all operations, api operation, any api, any endpoint,
      any method, entry point, unified tool, generic api, arbitrary api, raw api, api request,
      arbitrary request, signed request, write operation, manage, mutacoes]
    unless: [$bookkeeping, $documents, $fees]
    moves: conditionally
  - kind: trade
    says: [brokerage, brokerage api, broker api, trading api, exchange api]
    with: [any operation, every operation, any endpoint, any method, arbitrary request, entry point]
    moves: conditionally

roles:
  # A name with one of these is a candidate, whatever else it says.
  mentions: [$payments, $refunds, $payouts, $transfers, $trade-orders, $orders, $checkouts,
    $purchases, pay, payment transaction, swap transaction, transfer transaction, sales order,
    stake account, charge, withdraw, buy, sell, trade, swap, bet, bid, stake, unstake, borrow, lend,
    repay, bridge, redeem, liquidity, transaction, tx, donate, pay to, pagar, comprar, vender,
    transferir, 购买, 买入, 卖出, 下单, 購入, 구매, 매수, 매도, escrow, top up, topup]

  # As the main verb, these two show that no money moves.
  reads: [get, list, fetch, retrieve, read, show, view, display, search, find, look up, lookup,
    query, check, verify, validate, describe, explain, count, browse, discover, explore, inspect,
    estimate, calculate, calc, compute, simulate, preview, quote, compare, analyze, analyse, assess,
    evaluate, predict, forecast, recommend, suggest, advise, summarize, track, monitor, watch,
    detect, identify, scan, audit, review, return, export, download, parse, decode, backtest, learn,
    visualize, determine, extract, filter, rank, poll, wait, obtain, see, tell, answer, is, has,
    how, trace, diagnose, vet, measure, await, where to, can i, should i, obtener, obtiene, obter,
    obtem, listar, lista, consultar, consulta, buscar, busca, mostrar, muestra, mostra, verificar,
    verifica, calcular, calcula, simular, simula, estimar, analizar, analisar, devuelve, retorna,
    pesquisar, 查询, 查詢, 获取, 獲取, 查看, 列出, 搜索, 检索, 检查, 计算, 估算, 预估, 分析, 统计,
    模拟, 推荐, 验证, 监控, 取得, 検索, 照会, 表示, 確認, 計算, 見積, 参照, 조회, 검색, 확인, 계산,
    분석, 가져, 추천, rechercher, recherche, lister, liste, recupere, recuperer, obtenir, calcule,
    retourne, suchen, sucht, liefert, zeigt, listet, berechnet, abrufen, cerca, elenca, restituisce,
    получить, получает, найти, показать, возвращает, проверить]

  manages: [cancel, update, edit, modify, amend, delete, archive, configure, enable, disable, build,
    prepare, construct, encode, compose, format, approve, revoke, reject, record, log, mark, import,
    save, add, remove, set, generate, register, categorize, reconcile, sync, pause, void, provision,
    attach, propose, setup, set up, cancelar, cancela, actualizar, actualiza, atualizar, atualiza,
    eliminar, excluir, configurar, 取消, 撤销, 撤单, 更新, 修改, 删除, 设置, 配置, 构建, キャンセル,
    取り消, 削除, 変更, 設定, 취소, 수정, 삭제, 설정, abort, annuler, annule, stornieren, отменить]

  # Makes the money word before it a topic: swap "history".
  records: [history, status, info, information, detail, data, summary, report, stats, statistics,
    analytics, analysis, metrics, insight, overview, volume, rate, ratio, fee, price, pricing, cost,
    quote, estimate, estimation, route, list, count, log, record, event, activity, signal, alert,
    notification, reminder, receipt, statement, policy, rule, guide, help, doc, documentation,
    tutorial, instruction, example, template, schema, config, configuration, setting, preference,
    method, term, option chain, plan, strategy, recommendation, advice, idea, calculator, checker,
    tracker, simulator, simulation, advisor, risk, score, trend, chart, webhook, note, comment,
    message, email, profile, category, eligibility, requirement, power, order book, orderbook,
    limit, address, comparison, finder, form, button, code, flow, sentiment, news, opportunity,
    leaderboard, pair, reason, calldata, confirmation, tariff, vs, research, decision, optimizer,
    pressure, intel, intelligence, snapshot, feature, oracle, guard, stream, portal, page, stub,
    swap quote, tape, feed, sizing, distribution, tracking, breakdown, ranking, forecast, verdict,
    screener, scanner, radar, heatmap, calendar, benchmark, explainer, faq, readiness, preflight,
    precheck, probability, pnl, performance, depth, gap, cheapest way, best way, optimal, odds,
    feedback, analyzer, analyser, assessment, historial, historico, estado, informacion,
    informacoes, detalle, detalhe, cotizacion, cotacao, 记录, 記錄, 历史, 状态, 狀態, 信息, 详情,
    列表, 数据, 明细, 结果, 方式, 费率, 建议, 信号, 排行, 履歴, 状況, 情報, 一覧, 詳細, 方法, 내역,
    상태, 정보, 목록, 수단, 현황, 시세]

  # Leaves the word before it an action: swap "operation".
  tails: [abroad, overseas, home, online, anywhere, worldwide, today, right away, cross border,
    group, bundle, object, operation, request, transaction, tx, order, session, link, url, intent,
    process, action, token, cross chain, qr, now, back, out, v, tool, api, async, function, direct,
    write, again, directly]

  # May stand before a verb: "this tool lets you".
  fillers: [this, the, a, an, it, tool, function, endpoint, action, api, use, used, call, allow,
    let, help you, you, your, user, agent, http, can, will, be, is, has, is used, is a, please,
    also, then, now, first, one, all, batch, bulk, multi, amount of, enables you, enable users,
    able, step, v, mcp, new, price tag, destructive, esta, este, herramienta, ferramenta, permite,
    un, una, um, uma, el, la, los, las, o, os, une, le, les, des, ein, eine, einen, die, der, das,
    il]

  # Ends a noun phrase.
  breaks: [for, by, from, on, in, into, onto, with, without, at, of, about, via, through, using,
    between, across, against, over, under, per, as, that, which, who, when, where, if, so, based,
    given, de, del, do, da, en, em, con, com, por, entre, desde, sobre, no, na, pour, vers, an den,
    an die, avec, sur, dans, fur, mit, von, для, на, по]
  # Links two verbs.
  joins: [and, or, y, e, ou, et, und, и, 并, 並, 并且, 然后]
  # One that is also a break takes an -ing form: "to pay", but "for paying".
  purposes: [to, in order to, for, para]
  # Ends the reading of a clause.
  negations: [not, never, cannot, don't, doesn't, before, after, instead, whether, should, asks,
    sin, sem, nao, 不会, 不能, 无法]
  # Of languages whose adjectives follow the noun, so that the next word heads its phrase.
  articles: [un, una, um, uma, une, el, le, la, il, eine, einen]
  # Cancels a phrase that an action says, as a negation does.
  denials: [no, without, nothing, nor]
  # As a heading, ends the account of what a tool does.
  sections: [args, argument, parameter, param, returns, example, input, output, raises, see also,
    related, next step, workflow, prerequisite, optional arguments, required arguments]

  # Anywhere, shows that nothing moves.
  inert: [unsigned, prepare a transaction, returns calldata, returns the calldata,
    returns transaction data, ready to sign, for signing, to be signed, does not execute,
    doesn't execute, does not send, does not broadcast, does not submit, does not place,
    does not move, no broadcast, never signs, never broadcasts, eip 5792, without executing,
    without sending, without broadcasting, without submitting, without placing, no real money,
    play money, not financial advice, for you to sign, for the user to sign, for the wallet to sign,
    for local signing, to sign locally, sign it locally, sign locally, you sign with, that you sign,
    transaction to sign, tx to sign, never executes, does not sign or, does not trade,
    no order is placed, no trade is placed, no trade is executed, nothing is executed,
    simulation only, never settles, sin firmar, nao assinada, 未签名, 未署名, 모의]
  # The same, in the name or the first sentence only.
  pretend: [read only, no money moves, moves no funds, moves no money, mock, fake, dummy, simulated,
    paper, paper trading, hypothetical, virtual trading, for testing, testnet only, devnet only,
    draft, dry run, in game, minecraft, faucet, no funds move, no funds are moved, in the game,
    game gold, test token, test coin, test fund, fantasy, test eth, test usdc, test sol, test pol,
    trade record, rent or buy, buy or rent, simulado, 模拟盘, 虚拟盘]
  # The rest of its clause is about another tool, so an inert term there does not count.
  referrals: [use, prefer, see, instead, elsewhere, otherwise, unlike, should, if, when]
  # In the first sentence, outweighs a later inert term.
  commits: [broadcast, signed, execute, submit]

  # A parameter that chooses the operation.
  selectors: [action, operation, op, command, cmd, method, mode, function, verb, subcommand,
    endpoint, tool, resource, service, acoes, acciones, aktionen]
  # As the value of a selector, or before a name's only money word, only reads.
  lookups: [balance, position, holding, portfolio, latest, last, recent, largest, insider, whale,
    historical]
  # What a parameter holds, by the words of its name.
  amounts: [amount, amt, value, sum, total, cents, lamport, wei, sats, satoshi, msat, notional, usd,
    usdc, budget, cost, wager, stake, tip, spend, margin, funds, money, monto, importe, valor,
    montant, betrag, importo, сумма, 金额, 金額, 금액]
  quantities: [quantity, qty, size, sz, volume, lot, units, shares, contracts, count, cantidad,
    quantidade, quantite, menge, credits, 数量, 수량]
  prices: [price, px, unit amount, unit price, unit cost, precio, preco, prix, preis, 价格, 価格,
    가격]
  currencies: [currency, ccy, token, asset, coin, symbol, ticker, mint, pair, denom, instrument,
    inst id, amount currency, price currency, moneda, moeda, devise, coin type, token type, erc20,
    币种, 通貨, 통화]
  recipients: [recipient, to, destination, dest, payee, receiver, beneficiary, iban, spender,
    operator, ln address, lightning address, bolt 11, payment request, merchant, seller, vendor,
    destinatario, beneficiario, 收款人, 수취인]
  # Shows that it is no amount. Alone, it is the recipient of a transfer.
  addresses: [address, addr, id, account, wallet, email, phone, pubkey, public key, number, hash,
    identifier, uid]
  # Shows that it, and all within it, is none of the above: "gas" price.
  asides: [gas, fee, slippage, min, minimum, stop, trigger, trail, take profit, stop loss, tp, sl,
    tax, discount, percent, percentage, pct, bps, decimals, type, format, page, chain, network,
    chain id, refund address, custom field, header, attribute, context, shipping, billing address,
    reply to, return to, memo, tag, note, description, message, name, date, time, url, key, secret,
    auth, access, api, session, retry, metadata, index, mode, kind, values, args, uri, program,
    stripe, iceberg, disclosed, is, use, include, allow, reference, destination tag]
  # In a parameter's name or description.
  units: [cents, wei, gwei, lamport, sats, satoshi, msat, millisatoshi, millisats, mist, sun, octa,
    drops, stroop, tinybar, microalgo, nanoton, kobo, paise, pence, centavos, smallest unit,
    smallest currency unit, smallest denomination, minor unit, base unit, atomic unit, raw unit,
    usd, dollar, euro, eur, usdc, usdt, eth, ether, sol, btc, trx, xrp, gbp, jpy, inr, brl, mxn,
    myr, krw, cny, cad, aud, chf, apt, strk, bnb, hbar, algo, ada, xlm]

  # Phrases that are listed only to hide a money word in them.
  neutral: [pay attention, pay pal, pay per, pay as you go, best buy, buy in, sell side, buy side,
    trade off, work order, change order, transfer order, order by, sort order, z order, swap case,
    face swap, style transfer, transfer learning, stack exchange, in charge, free of charge,
    total supply, token supply, circulating supply, money supply, supply chain, fetch url,
    fetch a url, fetch any url, fetch paid, open interest, open trades, stake holder, pay scale,
    pay band, trading agent, trading bot, for trading, stolen funds, trade in, pay gap, vendor bill,
    certificate order, purchase price, purchase intent, buy box, paper or live, live or paper,
    paper and live, read only mode, sell through, pay equity, pay transparency, buy and hold,
    rent vs buy, cross sell, take home pay, pay stub, order item, order line, order flow, swap rate,
    pay day, trade show, trade secret, trade name, trade mark, charge off, cash flow, smart money,
    fed funds, hedge fund, voice bridge, high stakes, purchase tax, 支付宝]
